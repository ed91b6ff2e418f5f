#include "core/check/route.hpp"

#include "core/check/search.hpp"
#include "core/check/witness.hpp"

namespace loopgraph {

using namespace search;

Route shortestPlayTo(const Game& game, std::size_t loop, const CheckOptions& options) {
    const std::shared_ptr<const Program> program = compile(game);
    if (program->start == loop) return {""};
    const auto arrives = [&](const Move& move, const State& after) {
        return !move.fault && !after.stack.empty() && after.stack.back().loop == loop;
    };
    Budget budget(options);
    try {
        return withDependencies(*program, budget, [&](const Dependencies& dependencies) -> Route {
            StateSpace space(*program, dependencies.core(), budget);
            std::optional<StateId> before;
            BreadthFirstSearch search(space, space.mover.firstState(),
                                      [&](StateId from, const Move& move, const State& after) {
                                          if (!before && arrives(move, after)) before = from;
                                      });
            while (!before && !search.isDone()) search.expandNext();
            if (!before) return {.isCertain = search.sampled() == none};
            Walk walk(space.mover, search.graph(), *before);
            walk.take(space.mover, arrives);
            const auto file = playFileFor(program, walk, Expectations::Without, budget);
            return file ? Route{file->text} : Route{};
        });
    } catch (const Interruption&) {
        return {};
    }
}

}  // namespace loopgraph
