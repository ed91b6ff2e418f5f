#include "core/check/stack_leaks.hpp"

#include <algorithm>
#include <utility>

namespace loopgraph::search {
namespace {

// A leak multiplies the states by all the stacks that it builds. The search continues for a moment, which is
// enough to finish most games, and then leaves the rest until the leak is fixed.
constexpr Effort effortAfterALeak = 300'000;
constexpr std::size_t mostLeaks = 16;
/// Looking for leaks may take this, and a quarter of all the effort.
constexpr Effort effortForLeaks = 200'000;

using PlayedMoveIterator = std::vector<PlayedMove>::const_iterator;

/// For each paused loop, from the bottom up, the move that paused it.
std::vector<PlayedMoveIterator> pausingMoves(const Playthrough& play) {
    std::vector<PlayedMoveIterator> pushes;
    for (auto move = play.moves.begin(); move != play.moves.end(); ++move) {
        const std::size_t depthAfter = move + 1 == play.moves.end() ? play.state.stack.size() : move[1].depth;
        pushes.resize(std::min(pushes.size(), move->keptFrames));
        pushes.resize(std::max<std::size_t>(depthAfter, 1) - 1, move);
    }
    return pushes;
}

/// Repeats the cycle for as long as that deepens the stack.
bool overflowsByRepeating(Playthrough& play, std::span<const PlayedMove> cycle) {
    for (std::size_t depth = 0; play.state.stack.size() > depth;) {
        depth = play.state.stack.size();
        for (const PlayedMove& earlier : cycle) {
            if (!play.repeat(earlier)) return false;
            if (play.hasEnded()) return play.moves.back().fault.has_value();
        }
    }
    return false;
}

}  // namespace

bool LeakFinder::notice(const StateGraph& graph, StackId node) {
    isNoticed_.resize(graph.nodes.size());
    if (isNoticed_[node]) return false;
    isNoticed_[node] = true;
    const bool repeatsTop =
        std::ranges::count(graph.nodes[node].stack, graph.nodes[node].top(), &StackFrame::loop) > 1;
    if (!repeatsTop || leaks.size() == mostLeaks || spent_ >= effortForLeaks + graph.budget.spent() / 4)
        return false;
    waiting_.push_back(node);
    return true;
}

Effort LeakFinder::tryNoticed(Exploration& exploration) {
    const Budget& budget = exploration.graph.budget;
    const Effort before = budget.spent();
    for (const StackId node : std::exchange(waiting_, {})) {
        if (leaks.size() < mostLeaks)
            tryPlay(Playthrough(exploration.graph, exploration.pathTo({{node, bddtrue}})));
    }
    spent_ += budget.spent() - before;
    return leaks.empty() ? anyEffort : effortAfterALeak;
}

void LeakFinder::tryPlay(const Playthrough& play) {
    const std::vector<StackFrame>& stack = play.state.stack;
    const std::vector<PlayedMoveIterator> pushes = pausingMoves(play);
    // On a stack that a known leak has grown, any push may overflow.
    for (const PlayedMoveIterator push : pushes) {
        if (std::ranges::count(leaks, push->rule, &StackOverflow::push) > 0) return;
    }
    const auto startOfTop = std::find_if(play.moves.rbegin(), play.moves.rend(), [&](const PlayedMove& move) {
        return move.changedStack && move.keptFrames < stack.size();
    });
    for (std::size_t level = pushes.size(), tries = 0; level-- > 0 && tries < 8;) {
        if (stack[level].loop != stack.back().loop) continue;
        ++tries;
        StackOverflow leak{play, pushes.back()->rule, {pushes[level], play.moves.end()}, startOfTop->rule};
        if (overflowsByRepeating(leak.play, leak.cycle)) return leaks.push_back(std::move(leak));
    }
}

StackOverflow explainOverflow(const Program& program, const Playthrough& play) {
    const TransitionId push = play.moves.back().rule;
    std::vector<PlayedMoveIterator> pushes = pausingMoves(play);
    pushes.push_back(play.moves.end() - 1);
    for (std::size_t level = pushes.size(); level-- > 0;) {
        if (play.state.stack[level].loop == program.rules[push].to)
            return {play, push, {pushes[level], play.moves.end()}, push};
    }
    return {play, push, {}, push};
}

}  // namespace loopgraph::search
