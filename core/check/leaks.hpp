#pragma once

#include "core/check/walk.hpp"

namespace loopgraph::search {

/// A play that overflows the stack.
struct Overflow {
    Walk walk;
    TransitionId blamed;            ///< A push.
    std::vector<Walk::Step> cycle;  ///< One round of what grows the stack; empty if nothing repeats.
    TransitionId reentry = none;    ///< The transition of the cycle that starts a loop a second time.
};

/// Finds leaks without waiting for a search to fill the stack, which it might never do.
///
/// When a loop is on the stack twice, the moves from the lower one to the upper one are made again and again.
/// If the stack then overflows, that is a leak; a guard or a counter would have stopped them.
class LeakFinder {
public:
    LeakFinder(SuccessorGenerator& mover, StateGraph& graph) : mover_(mover), graph_(graph) {}

    /// To be called for each state as it is expanded. It keeps its work to a share of the search's.
    void inspect(StateId state) {
        if (graph_.stack(state).repeatsTop && effort_ < freeEffort + graph_.edgeCount() / 4) tryCycles(state);
    }

    const std::vector<Overflow>& leaks() const { return leaks_; }

private:
    static constexpr std::size_t freeEffort = 100'000;

    void tryCycles(StateId state);
    bool overflowsBy(Walk& walk, std::span<const Walk::Step> cycle);

    SuccessorGenerator& mover_;
    StateGraph& graph_;
    std::vector<Overflow> leaks_;
    std::size_t effort_ = 0;
};

/// For a walk that ends by overflowing the stack, in a game where no leak was found.
Overflow explainOverflow(const Program& program, Walk walk);

}  // namespace loopgraph::search
