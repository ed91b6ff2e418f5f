#pragma once

#include "core/check/playthrough.hpp"
#include "core/symbolic/exploration.hpp"

namespace loopgraph::search {

/// A play that overflows the stack.
struct StackOverflow {
    Playthrough play;
    TransitionId push;
    std::vector<PlayedMove> cycle;  ///< One round of the moves that grow the stack; empty if nothing repeats.
    TransitionId reentry;           ///< The transition that starts a loop a second time, or else the push.
};

/// Finds leaks without waiting for the search to fill the stack, which it might never do. When a loop is on
/// the stack twice, the moves from the lower instance to the upper one are repeated. If the stack then
/// overflows, that is a leak: a guard or a counter would have stopped them.
class LeakFinder {
public:
    /// Returns whether the node is worth a try.
    bool notice(const StateGraph& graph, StackId node);
    /// Tries the nodes that it has noticed. Returns how much longer the search should go on.
    Effort tryNoticed(Exploration& exploration);

    std::vector<StackOverflow> leaks;

private:
    void tryPlay(const Playthrough& play);

    std::vector<bool> isNoticed_;
    std::vector<StackId> waiting_;
    Effort spent_ = 0;
};

/// For a play that ends by overflowing the stack, in a game where no leak was found.
StackOverflow explainOverflow(const Program& program, const Playthrough& play);

}  // namespace loopgraph::search
