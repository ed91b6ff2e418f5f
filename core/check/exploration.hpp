#pragma once

#include <map>
#include <set>

#include "core/check/leaks.hpp"
#include "core/check/search.hpp"

namespace loopgraph::search {

/// The main search through a game, and what it has met on the way.
class Exploration {
public:
    /// A move that is a finding by itself: it meets a run-time error, or it is forced and ends the game.
    struct FaultyMove {
        Code code;
        std::uint32_t culprit;  ///< The push, for an overflow; else the loop on top.
        auto operator<=>(const FaultyMove&) const = default;
    };

    /// Searches as far as it can. Throws OutOfReach, and of the interruptions only Cancelled.
    explicit Exploration(StateSpace& space);

    StateGraph& graph() { return search_.graph(); }
    const std::vector<Overflow>& leaks() const { return leakFinder_.leaks(); }
    NameId sampled() const { return search_.sampled(); }
    bool isComplete() const { return search_.isDone() && !interruption && sampled() == none; }
    std::optional<FaultyMove> mishapIn(LoopId top, const Move& move, const State& after) const;

    std::optional<Interruption> interruption;
    std::map<FaultyMove, StateId> mishaps;        ///< Each with the nearest state from which it happens.
    std::vector<bool> fired;                      ///< By rule.
    std::vector<std::uint8_t> reached;            ///< By loop.
    std::vector<std::uint8_t> rested;             ///< By loop: it has been on top of a state at rest.
    std::set<std::pair<LoopId, TextId>> results;  ///< What loops that listen for one have resumed with.

private:
    void explore();
    void note(StateId from, const Move& move, const State& after);

    StateSpace& space_;
    BreadthFirstSearch search_;
    LeakFinder leakFinder_;
};

/// Notes the transitions of the move that the slice vouches for. Gives how many of them are new.
std::size_t noteFired(const Slice& slice, const Move& move, std::vector<bool>& fired);

}  // namespace loopgraph::search
