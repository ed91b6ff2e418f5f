#include "core/model/game_index.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {

std::vector<std::size_t> loopsWorthStubs(const Game& game) {
    constexpr std::size_t leastSources = 5;
    constexpr double longArrow = 300;
    const LoopIndex loops(game);
    std::vector<std::set<std::size_t>> farSources(game.loops.size());
    for (std::size_t from = 0; from < game.loops.size(); ++from) {
        for (const Transition& transition : game.loops[from].transitions) {
            const auto to = takesTarget(transition.verb) ? loops.find(transition.to) : std::nullopt;
            if (!to || game.loops[*to].asStubs) continue;
            const double length = geometry::distance(game.loops[from].position.value_or(Point{}),
                                                     game.loops[*to].position.value_or(Point{}));
            if (length > longArrow) farSources[*to].insert(from);
        }
    }
    // The crossroads of a map is no such loop: it leads on to as many places as lead to it.
    std::vector<std::size_t> worthy;
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        const auto onward =
            std::size_t(std::ranges::count_if(game.loops[i].transitions, takesTarget, &Transition::verb));
        if (farSources[i].size() >= std::max(leastSources, 2 * onward)) worthy.push_back(i);
    }
    return worthy;
}

}  // namespace loopgraph
