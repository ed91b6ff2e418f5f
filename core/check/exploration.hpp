#pragma once

#include <map>
#include <set>

#include "core/check/playthrough.hpp"

namespace loopgraph::search {

/// A move that is a finding by itself: it meets a run-time error, or it is forced and ends the game.
struct FaultyMove {
    Code code;
    std::uint32_t culprit;  ///< For an overflow, the push; otherwise the loop on top.
    auto operator<=>(const FaultyMove&) const = default;
};

/// A play that overflows the stack.
struct StackOverflow {
    Playthrough play;
    TransitionId push;              ///< The one to blame.
    std::vector<PlayedMove> cycle;  ///< One round of the moves that grow the stack; empty if nothing repeats.
    TransitionId reentry;           ///< The transition that starts a loop a second time, or else the push.
};

/// The main search through a game, and what it has met on the way.
struct Exploration {
    /// Searches as far as the budget allows. Throws MissingNames, and Interruption only if it is cancelled.
    explicit Exploration(StateSpace& space);

    bool isComplete() const { return graph.isDone() && !interruption && graph.sampled == none; }
    std::optional<FaultyMove> faultOf(StateId from, const Move& move, const State& after) const;

    const Program& program;
    StateGraph graph;
    std::optional<Interruption> interruption;
    std::vector<StackOverflow> leaks;
    std::map<FaultyMove, StateId> faultyMoves;    ///< Each with the nearest state from which it happens.
    std::vector<bool> fired;                      ///< By transition.
    std::vector<std::uint8_t> reached;            ///< By loop: it has been on top.
    std::vector<std::vector<LoopId>> reachedIn;   ///< By scope: the reached loops that it applies to.
    std::vector<std::uint8_t> rested;             ///< By loop: it has been on top of a state at rest.
    std::set<std::pair<LoopId, TextId>> results;  ///< What the loops that listen for one have resumed with.

private:
    void explore();
    void observe(StateId from, const Move& move, const State& after);
};

/// Finds a leak without waiting for the search to fill the stack, which it might never do. The state's top
/// loop is on its stack twice, and the moves from the lower instance to the upper one are repeated. If the
/// stack then overflows, that is a leak: a guard or a counter would have stopped them.
void addLeakAt(StateGraph& graph, StateId state, std::vector<StackOverflow>& leaks);

/// For a play that ends by overflowing the stack, in a game where no leak was found.
StackOverflow explainOverflow(const Program& program, const Playthrough& play);

/// Whether a play may stay for ever with that loop on top.
bool mayStayIn(const Program& program, LoopId loop);

/// Marks the move's transitions that are in the slice, and returns how many of them were not yet marked.
std::size_t markFired(const Slice& slice, const Move& move, std::vector<bool>& fired);

}  // namespace loopgraph::search
