#pragma once

#include "core/check/move_cache.hpp"
#include "core/check/state_packer.hpp"

namespace loopgraph::search {

/// States are numbered as they are found, so a lower number is no further from the first state.
using StateId = std::uint32_t;

/// The states that a breadth-first search has found, and the edges of those that it has expanded. It expands
/// one state at a time, so that its user can stop as soon as it knows enough.
class StateGraph {
public:
    /// Sees each kind of move at least once, and first where it is nearest to the first state.
    using MoveObserver = std::function<void(StateId from, const Move& move, const State& after)>;

    StateGraph(StateSpace& stateSpace, const State& first, MoveObserver observer);

    bool isDone() const { return flags_.size() == size(); }
    /// Returns the state that it has expanded. Throws Interruption and MissingNames.
    StateId expandNext();
    /// Ends the search, and frees the memory that only expanding needs.
    void close() { states_.dropIndex(); }

    std::uint32_t size() const { return states_.size(); }
    std::uint32_t expanded() const { return static_cast<std::uint32_t>(firstEdge_.size() - 1); }
    std::size_t edgeCount() const { return edges_.size(); }
    /// After close().
    std::size_t bytesInUse() const;

    std::span<const StateId> successors(StateId id) const {
        if (id >= expanded()) return {};
        return {edges_.data() + firstEdge_[id], edges_.data() + firstEdge_[id + 1]};
    }
    MoveFlags flags(StateId id) const { return id < expanded() ? flags_[id] : MoveFlags{.incomplete = true}; }
    const StackNode& stack(StateId id) const { return packer_.stack(StatePacker::stackOf(states_[id])); }
    const StackFrame& top(StateId id) const { return stack(id).top; }
    /// Valid until it is asked for another state.
    const State& state(StateId id);
    /// Whether the two are the same in everything that the slice tracks.
    bool is(StateId id, const State& other);
    /// A shortest path to the state, which leaves out the first state.
    std::vector<StateId> pathTo(StateId id);

    StateSpace& space;
    NameId sampled = none;  ///< A `scripted` variable of which only some values were tried.

private:
    struct StackCaches {
        std::uint32_t visits = 0;
        std::unique_ptr<std::vector<MoveCache>> caches;  // Once many states share the stack.
    };

    bool expand(StateId id);
    std::vector<MoveCache>* cachesFor(StateId id);
    MoveFlags addSuccessors(StateId id, const Stimulus& stimulus, MoveCache* cache);
    void addBatch();
    void linkBatch(auto width);
    void requireMemory(std::size_t width, std::size_t moreStates) const;

    MoveObserver observer_;
    StatePacker packer_;
    PackedSet states_{1};
    GrowableArray<std::uint32_t> firstEdge_;
    GrowableArray<StateId> edges_;
    GrowableArray<MoveFlags> flags_;
    GrowableArray<StateId> parents_;  // Derived from the edges, only as far as paths have been asked for.
    StateId nextParent_ = 0;

    // Successors are looked up in batches, which hides the latency of memory.
    GrowableArray<PackedWord> batch_;
    std::vector<std::size_t> batchEnds_;  // Where the successors of each expanded state end.
    std::vector<PackedWord> hashes_;
    std::size_t widthNeeded_ = 0;

    std::vector<StackCaches> stacks_;
    std::size_t cacheBytes_ = 0;
    State unpacked_;
    StateId unpackedId_ = none;
};

}  // namespace loopgraph::search
