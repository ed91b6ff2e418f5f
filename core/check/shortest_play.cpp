#include "core/check/playthrough.hpp"

namespace loopgraph {

using namespace search;

ShortestPlay shortestPlayTo(const Game& game, std::size_t loop, const CheckOptions& options) try {
    const std::shared_ptr<const Program> program = compile(game);
    if (program->start == loop) return {""};
    const auto arrives = [&](const Move& move, const State& after) {
        return !move.fault && !after.stack.empty() && after.stack.back().loop == loop;
    };
    Budget budget(options);
    return withSlicer(*program, budget, [&](const Slicer& slicer) -> ShortestPlay {
        StateSpace space(*program, slicer.core(), budget);
        StateId before = none;
        StateGraph graph(space, space.firstState(), [&](StateId from, const Move& move, const State& after) {
            if (arrives(move, after)) before = from;
        });
        while (before == none && !graph.isDone()) graph.expandNext();
        if (before == none) return {.isImpossible = graph.sampled == none};
        Playthrough play(graph, before);
        play.take(space, arrives);
        const auto file = playFileFor(*program, play, Expectations::Without, budget);
        return file ? ShortestPlay{file->text} : ShortestPlay{};
    });
} catch (const Interruption&) {
    return {};
}

}  // namespace loopgraph
