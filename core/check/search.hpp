#pragma once

#include "core/check/graph.hpp"

namespace loopgraph::search {

/// Expands states breadth first, one at a time, so that its user can stop as soon as it knows enough.
///
/// What a prompt does depends only on the stack and on the few variables that its transitions name. So where
/// many states share a stack, the search remembers what the Machine did for those values, as bits to keep and
/// bits to set, and repeats that without unpacking anything.
class BreadthFirstSearch {
public:
    /// Sees each kind of move at least once, and first where it is nearest.
    using Watch = std::function<void(StateId from, const Move& move, const State& after)>;

    BreadthFirstSearch(StateSpace& space, const State& first, Watch watch);
    ~BreadthFirstSearch();

    StateGraph& graph() { return graph_; }
    bool isDone() const { return next_ == graph_.size(); }
    /// Gives the state that it has expanded. Throws Interruption and OutOfReach.
    StateId expandNext();

    /// A `scripted` variable of which only some values were tried, or `none`.
    NameId sampled() const { return sampled_; }

private:
    class Memo;
    struct StackNotes;

    bool expand(StateId id);
    StackNotes& notesOn(StateId id);
    Exits ask(StateId id, const Stimulus& prompt, Memo* memo);
    const State& unpacked(StateId id);
    void commit();

    StateSpace& space_;
    Watch watch_;
    StateGraph graph_;
    StateId next_ = 0;
    NameId sampled_ = none;

    // Successors are looked up in batches, which hides the time that memory takes to answer.
    std::vector<StateGraph::Expansion> expansions_;
    GrowableArray<Word> successors_;
    std::size_t widthNeeded_ = 0;

    std::vector<StackNotes> notes_;
    std::size_t memoBytes_ = 0;
    State state_;
    StateId stateId_ = none;
};

}  // namespace loopgraph::search
