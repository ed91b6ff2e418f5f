#include "core/check/exploration.hpp"

namespace loopgraph::search {
namespace {

using PlayedMoveIterator = std::vector<PlayedMove>::const_iterator;

/// For each paused loop, from the bottom up, the move that paused it.
std::vector<PlayedMoveIterator> pausingMoves(const Playthrough& play) {
    std::vector<PlayedMoveIterator> pushes;
    for (auto move = play.moves.begin(); move != play.moves.end(); ++move) {
        pushes.resize(move->depth - 1);
        if (move->changedStack && move->keptFrames == move->depth) pushes.push_back(move);
    }
    pushes.resize(play.state.stack.size() - 1);
    return pushes;
}

/// Repeats the cycle for as long as that deepens the stack.
bool overflowsByRepeating(StateSpace& space, Playthrough& play, std::span<const PlayedMove> cycle) {
    for (std::size_t depth = 0; play.state.stack.size() > depth;) {
        depth = play.state.stack.size();
        for (const Move& earlier : cycle) {
            const auto isSame = [&](const Move& move, const State& /*after*/) {
                return move.rule == earlier.rule && move.condition == earlier.condition &&
                       (!move.fault || move.fault->code == Code::StackOverflow);
            };
            if (!play.take(space, isSame, &earlier)) return false;
            if (play.hasEnded()) return play.moves.back().fault.has_value();
        }
    }
    return false;
}

}  // namespace

void addLeakAt(StateGraph& graph, StateId state, std::vector<StackOverflow>& leaks) {
    const Playthrough play(graph, state);
    const std::vector<StackFrame>& stack = play.state.stack;
    const std::vector<PlayedMoveIterator> pushes = pausingMoves(play);
    // On a stack that a known leak has grown, any push may overflow.
    for (const PlayedMoveIterator push : pushes) {
        if (std::ranges::count(leaks, push->lastRule(), &StackOverflow::push) > 0) return;
    }
    const auto startOfTop = std::find_if(play.moves.rbegin(), play.moves.rend(), [&](const Move& move) {
        return move.changedStack && move.keptFrames < stack.size();
    });
    for (std::size_t level = pushes.size(), tries = 0; level-- > 0 && tries < 8;) {
        if (stack[level].loop != stack.back().loop) continue;
        ++tries;
        StackOverflow leak{
            play, pushes.back()->lastRule(), {pushes[level], play.moves.end()}, startOfTop->lastRule()};
        if (overflowsByRepeating(graph.space, leak.play, leak.cycle)) return leaks.push_back(std::move(leak));
    }
}

StackOverflow explainOverflow(const Program& program, const Playthrough& play) {
    const TransitionId push = play.moves.back().faulty;
    std::vector<PlayedMoveIterator> pushes = pausingMoves(play);
    pushes.push_back(play.moves.end() - 1);
    for (std::size_t level = pushes.size(); level-- > 0;) {
        if (play.state.stack[level].loop == program.rules[push].to)
            return {play, push, {pushes[level], play.moves.end()}, push};
    }
    return {play, push, {}, push};
}

}  // namespace loopgraph::search
