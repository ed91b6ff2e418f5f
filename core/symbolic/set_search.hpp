#pragma once

#include <set>
#include <unordered_set>

#include "core/symbolic/state_graph.hpp"

namespace loopgraph::search {

/// Only nodes that have states are listed.
using StateSet = std::map<StackId, bdd>;

bdd statesAt(const StateSet& set, StackId node);
void addStates(StateSet& set, StackId node, const bdd& states);
StateSet difference(const StateSet& a, const StateSet& b, Budget& budget);

/// A piece of a play. It has one state more than moves, unless its last move meets a fault.
struct StatePath {
    std::vector<SingleState> states;
    std::vector<MoveId> moves;

    /// Makes the move, into one of the states `into`.
    void add(const StateGraph& graph, MoveId move, const bdd& into = bddtrue);
    /// Continues with a path that starts where this one ends.
    void add(const StatePath& rest);
    /// With doubled moves written out. Throws Interruption if that is far too long for a play file.
    StatePath inSingleMoves(const StateGraph& graph) const;
};

/// For searches in which relaunching is no move.
inline bdd unlessItRelaunches(const Move& move) {
    return move.relaunches() ? bddfalse : bddtrue;
}

enum class SearchDirection : std::uint8_t { Forward, Backward };

enum class PathKeeping : std::uint8_t {
    None,
    Any,
    /// The search goes breadth first. The sets of states at one distance are irregular, so this is only for
    /// small games and near goals.
    Shortest,
};

struct SearchRules {
    SearchDirection direction = SearchDirection::Forward;
    /// A backward search needs this, as only the moves of these states need be known.
    const StateSet* within = nullptr;
    /// The states from which a move may be followed; without it, all.
    std::function<bdd(const Move&)> follows = {};
    /// Replaces each set of states that is added by a larger one.
    std::function<bdd(StackId, const bdd&)> widen = {};
    PathKeeping paths = PathKeeping::None;
    /// Told of each node whose set has grown, with that set. Returns whether the search should pause.
    std::function<bool(StackId, const bdd&)> pausesAt = {};
};

/// Grows a set of states by its successors or its predecessors, until it has them all. If it is interrupted,
/// it can be run again and loses nothing.
class SetSearch {
public:
    SetSearch(StateGraph& graph, SearchRules rules) : graph_(graph), rules_(std::move(rules)) {}
    SetSearch(const SetSearch&) = delete;
    SetSearch& operator=(const SetSearch&) = delete;
    ~SetSearch() { graph_.budget.removeBytes(historyBytes_); }

    void add(StackId node, const bdd& states);
    /// Adds the states of a path that starts in the set of a forward search.
    void add(const StatePath& path);
    /// Returns false if it has paused.
    bool run();

    bool isDone() const { return round_.empty() && changed_.empty() && updates_.empty(); }
    const StateSet& states() const { return states_; }
    /// The states of a forward search that may have successors which it lacks.
    StateSet frontier() const;

    /// Those of these states that were found first, if any, and a number that is lower for earlier finds.
    std::pair<bdd, std::uint64_t> earliestOf(StackId node, const bdd& states) const;
    /// A path between a state of the set and one that was given to add(), in the order of play.
    StatePath pathOf(const SingleState& state) const;

private:
    /// One time that a node's set has grown.
    struct Growth {
        std::uint64_t time;
        MoveId move;  // `none` for add().
        bdd source;   // The set at the move's other end.
        bdd before;
        bdd after;
    };

    using UpdatePriority = std::tuple<std::uint32_t, std::uint32_t, std::uint64_t>;

    bool isForward() const { return rules_.direction == SearchDirection::Forward; }
    std::vector<MoveId> movesFrom(StackId node, const bdd& states);
    void advance();
    void scheduleUpdate(MoveId id);
    void followUpdate(MoveId id);
    // These return whether the set has grown.
    bool follow(MoveId id, const bdd& source, bool isRemembered);
    bool grow(StackId node, const bdd& states, MoveId move, const bdd& source, bool isRemembered);
    const Growth* growthThatAdded(StackId node, const Valuation& values, std::uint64_t timeLimit) const;
    const Growth& walkBackToGrowth(StatePath& path, std::uint64_t timeLimit) const;

    StateGraph& graph_;
    SearchRules rules_;
    StateSet states_;
    std::unordered_map<StackId, std::vector<Growth>> history_;
    /// For a node whose whole set came by one move that changes no variable, that move. Most nodes of a map
    /// are such, and knowing it saves comparing their sets.
    std::unordered_map<StackId, MoveId> soleOrigins_;
    std::size_t historyBytes_ = 0;
    std::uint64_t time_ = 0;

    // What is left to do, in this order. Moves that change no variable go first: that keeps the sets of
    // neighbouring nodes alike, and so small.
    std::deque<std::pair<StackId, bdd>> round_;  // Breadth first, with the sets at the round's start.
    std::deque<StackId> changed_;
    std::unordered_set<StackId> isChanged_;
    std::set<std::pair<UpdatePriority, MoveId>> updates_;
    std::unordered_set<MoveId> isWaiting_;
    std::unordered_map<MoveId, std::uint32_t> gains_;  // How often in a row each update has added states.
    std::uint64_t scheduled_ = 0;
    bool isPaused_ = false;
};

}  // namespace loopgraph::search
