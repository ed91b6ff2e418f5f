#pragma once

#include "core/check/moves.hpp"
#include "core/check/packing.hpp"

namespace loopgraph::search {

/// A slice of a game, with what all searches through it share.
struct StateSpace {
    StateSpace(const Program& game, Slice part, Budget& limits)
        : program(game),
          budget(limits),
          slice(std::move(part)),
          layout(game, slice),
          mover(game, slice, limits) {}

    const Program& program;
    Budget& budget;
    const Slice slice;
    const StateLayout layout;
    SuccessorGenerator mover;
};

/// States are numbered as a breadth-first search finds them, so a lower number is no further from the first.
using StateId = std::uint32_t;

/// What a state's moves do that its edges do not show.
struct Exits {
    bool escapes = false;  ///< It is in no trap: a move meets an error, or leads out of the game.
    bool unsure = false;   ///< Some of its moves may be missing.

    void operator|=(Exits other) {
        escapes |= other.escapes;
        unsure |= other.unsure;
    }
};

/// The states that a search has found, and the edges from those that it has expanded.
class StateGraph {
public:
    /// The moves of the next state to be expanded.
    struct Expansion {
        std::size_t endOfSuccessors;  ///< In words, in the list that comes with it.
        Exits exits;
    };

    StateGraph(StateSpace& space, const State& first);

    std::uint32_t size() const { return states_.size(); }
    std::uint32_t expanded() const { return static_cast<std::uint32_t>(exits_.size()); }
    std::size_t edgeCount() const { return edges_.size(); }

    std::span<const StateId> successors(StateId state) const {
        if (state >= expanded()) return {};
        return {edges_.data() + firstEdge_[state], edges_.data() + firstEdge_[state + 1]};
    }
    Exits exits(StateId state) const { return state < expanded() ? exits_[state] : Exits{.unsure = true}; }

    std::span<const Word> packed(StateId state) const { return states_[state]; }
    const Stack& stack(StateId state) const { return packer_.stack(StatePacker::stackOf(packed(state))); }
    const StackFrame& top(StateId state) const { return stack(state).top; }
    State state(StateId id) const;
    /// Whether the state is that one, but for the variables that are left out.
    bool is(StateId id, const State& state);

    /// A shortest way to the state: all after the first one, up to itself.
    std::vector<StateId> pathTo(StateId state);

    // For the search that fills it.

    StatePacker& packer() { return packer_; }
    std::size_t width() const { return states_.width(); }
    void widen(std::size_t width);
    void add(std::span<const Expansion> expansions, std::span<const Word> successors, std::size_t otherBytes);
    /// Nothing more will be added.
    void close() { states_.dropIndex(); }

    /// Once it is closed.
    std::size_t bytesInUse() const;
    /// With that many more states and edges, and with what it takes to analyse them.
    std::size_t bytesNeeded(std::size_t more) const { return bytesAt(width(), more); }

private:
    void link(std::span<const Expansion> expansions, const Word* successors, auto width);
    std::size_t bytesAt(std::size_t width, std::size_t more) const;

    Budget& budget_;
    StatePacker packer_;
    PackedSet states_{1};
    GrowableArray<std::uint32_t> firstEdge_;
    GrowableArray<StateId> edges_;
    GrowableArray<Exits> exits_;
    GrowableArray<StateId>
        parents_;  // Worked out from the edges, and only as far as a path has been asked for.
    StateId nextParent_ = 0;
    std::vector<Word> hashes_;
};

}  // namespace loopgraph::search
