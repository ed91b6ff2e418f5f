#pragma once

#include "core/symbolic/set_search.hpp"

namespace loopgraph::search {

/// States of one node, and perhaps a move to make from there.
struct GoalPart {
    StackId node;
    bdd states;
    MoveId lastMove = none;
    bdd into = bddtrue;  ///< Where that move must lead.
};
/// A play meets it by meeting any of its parts.
using Goal = std::vector<GoalPart>;

/// Finds the states that plays can reach.
///
/// Counters can make that set too intricate, or its search endless, while little depends on their exact
/// values. So whenever the exact search has taken long, the question is tried on a bound: the states that
/// could be reached if each counter might hold anything. What no state of the bound does, no play does.
/// What one does is then looked for backwards, from that state to one that is known to be reached.
class Exploration {
public:
    using Pause = std::function<bool(StackId, const bdd&)>;

    /// The exact search calls `onPause()` soon after `pausesAt` has returned true. That returns how much more
    /// effort the search may spend in all.
    Exploration(const Program& program, Budget& budget, Pause pausesAt = {},
                std::function<Effort()> onPause = {});

    /// Searches, and calls `answer()` until it returns that its answer is complete. The last call comes when
    /// the exact search has ended or stopped.
    void solve(const std::function<bool()>& answer);

    /// If it is closed, every state that a play reaches, and perhaps others. If not, some of those states.
    const StateSet& states() const { return bound_ ? *bound_ : exact_->states(); }
    bool isClosed() const { return bound_ || exact_->isDone(); }
    bool isExact() const { return !bound_ && exact_->isDone(); }
    /// The states that may lead out of states().
    StateSet frontier() const { return bound_ ? StateSet() : exact_->frontier(); }

    /// Whether some play meets the goal, which lies in states().
    bool reaches(const Goal& goal);
    // These two need a goal that is reached.
    SingleState stateOf(const Goal& goal) const { return nearestOf(goal, *exact_).value().first; }
    /// A short one: the shortest, unless the search has taken long to get there.
    StatePath pathTo(const Goal& goal) const;

    /// Those of `within` from which the moves that it `follows` can lead to one of the `targets`.
    StateSet leadingTo(const StateSet& targets, const StateSet& within,
                       std::function<bdd(const Move&)> follows);
    /// The numbers that have had many values, the one with the most first.
    std::vector<NameId> counters();
    /// How many states the exact search has found.
    long double countStates();

    StateGraph graph;
    /// Why the exact search has stopped short, unless `onPause` stopped it.
    std::optional<Interruption> interruption;

private:
    struct ForgottenBits {
        bdd bits = bddtrue;
        bdd anyValues = bddtrue;
    };

    bool searchExactly(Effort effort);
    /// Greedy plays get far even in a huge game.
    void addGreedyPlays();
    void findBound(std::vector<NameId> forgotten);
    bdd forget(StackId node, const bdd& states);
    bool searchBackwardsFrom(const Goal& goal);
    std::optional<std::pair<SingleState, const GoalPart*>> nearestOf(const Goal& goal,
                                                                     const SetSearch& search) const;

    const SingleState first_ = graph.firstState();
    // A small game is searched breadth first. A larger one keeps that beginning for its short paths.
    SetSearch breadthFirst_;
    SetSearch inAnyOrder_;
    SetSearch* exact_ = &breadthFirst_;
    std::function<Effort()> onPause_;
    Effort lastEffort_ = anyEffort;  // In terms of Budget::spent().

    std::vector<NameId> forgotten_;
    std::map<const ValueLayout*, ForgottenBits> forgetting_;
    std::optional<SetSearch> boundSearch_;
    const StateSet* bound_ = nullptr;  // While questions are answered on it.
    StateSet impossible_;              // Found in a bound, and proved to be out of reach.
};

}  // namespace loopgraph::search
