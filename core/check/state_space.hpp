#pragma once

#include <map>
#include <memory>

#include "core/check/script_writes.hpp"
#include "core/machine/machine.hpp"

namespace loopgraph::search {

/// Something that can happen next, whatever the variables hold.
struct Stimulus {
    std::optional<Event> event;           ///< None for a script's write that makes a condition hold.
    std::span<const TransitionId> rules;  ///< The transitions that listen for it, in their order.
};

/// What scripts write, then an event, and then the condition that this makes hold, if any.
///
/// The state between the event and the condition is skipped. It has the same loop on top as the one before
/// it, and only one successor, so it adds to no finding unless the condition ends the game.
struct Move {
    std::vector<ScriptWrite> writes;
    std::optional<Event> event;
    TransitionId rule = none;       ///< The transition that the event fired.
    TransitionId condition = none;  ///< The one that fired after it.
    std::optional<Fault> fault;
    TransitionId faulty = none;  ///< The transition that met the fault.
    bool changedStack = false;
    std::uint32_t keptFrames = 0;  ///< How many frames, from the bottom, survive the move.

    TransitionId lastRule() const { return condition != none ? condition : rule; }
};

/// How a variable is packed. One outside the slice takes no bits. Nor does a `scripted` one: a script can
/// write it in every stored state, so all of its values lead to each other.
struct BitField {
    std::uint32_t width;
    std::int32_t base;  ///< The value that zero stands for.
};

/// A slice of a game, and the moves that the Machine can make in it. Several searches may share one.
class StateSpace {
public:
    using MoveVisitor = std::function<void(const Move&, const State& after)>;

    StateSpace(const Program& game, Slice part, Budget& limits);

    State firstState();
    /// They depend on the top frame alone.
    std::vector<Stimulus> stimuliAt(const State& state);
    /// Returns what forEachWrite() does. `visit` must not call this again.
    NameId forEachMove(const State& state, const Stimulus& stimulus, const MoveVisitor& visit);
    /// For each of the state's values, whether the moves of that stimulus can read or write it.
    std::vector<bool> valuesUsedBy(const State& state, const Stimulus& stimulus);
    /// Throws MissingNames if the slice is too narrow for this stack.
    void confirmSlice(const State& state);
    bool hasTimer(const State& state) const { return machine_.nextTimer(state) != none; }

    const Program& program;
    const Slice slice;
    Budget& budget;
    std::vector<BitField> fields;  ///< By declaration.
    std::size_t movesTried = 0;
    std::size_t bytes = 0;  ///< An estimate of its memory.

private:
    /// What a loop reacts to, including the transitions of its groups.
    struct LoopReactions {
        std::map<Event, std::vector<TransitionId>> listeners;  // By trigger: all that its event can fire.
        std::vector<Stimulus> inputs;                          // In the order of the transitions.
        std::vector<TransitionId> conditions;
        std::vector<NameId> assumedNames;  // The slice is right only while these exist.
        bool readsScripted = false;
        bool ignoresStart = false;
        bool ignoresResults = false;

        std::span<const TransitionId> rulesFor(const Event& event) const;
    };

    const LoopReactions& reactionsOf(LoopId loop);
    void findInputs(LoopId loop, LoopReactions& reactions) const;
    void tryMove(const State& state, const Stimulus& stimulus, std::span<const ScriptWrite> writes,
                 const MoveVisitor& visit);
    Outcome offer(const Stimulus& stimulus);
    void skipIgnoredEvent(State& state);

    Machine machine_;
    std::vector<std::unique_ptr<LoopReactions>> reactions_;
    State after_;
    Move move_;
};

}  // namespace loopgraph::search
