#pragma once

#include <memory>

#include "core/check/writes.hpp"
#include "core/machine/machine.hpp"

namespace loopgraph::search {

/// Something that can happen next, whatever the variables hold.
struct Stimulus {
    std::optional<Event> event;           ///< None for a write that makes a condition hold.
    std::span<const TransitionId> rules;  ///< Those that listen for it, in their order.
};

/// What scripts write, then an event, and then the condition that this makes hold, if any.
///
/// The state between the event and the condition is passed over. It has the same loop on top as the one
/// before it, and just one way on, so it adds to no finding unless that way ends the game.
struct Move {
    std::vector<Write> writes;
    std::optional<Event> event;
    TransitionId rule = none;       ///< The transition that the event fired.
    TransitionId condition = none;  ///< The one that fired after it.
    std::optional<Fault> fault;
    TransitionId faulty = none;
    bool changedStack = false;
    std::uint32_t keptFrames = 0;  ///< How many loops, from the bottom, have lived through it.

    TransitionId lastRule() const { return condition != none ? condition : rule; }
};

/// Makes the moves of a game, through its Machine.
class SuccessorGenerator {
public:
    using Visit = std::function<void(const Move&, const State& after)>;

    SuccessorGenerator(const Program& program, const Slice& slice, Budget& budget);
    ~SuccessorGenerator();

    State firstState();

    /// They depend on the top frame alone.
    std::vector<Stimulus> promptsAt(const State& state);
    /// Gives what WriteFinder::forEachWrite() does. `visit` must not call this again.
    NameId forEachMove(const State& state, const Stimulus& prompt, const Visit& visit);
    void forEachMove(const State& state, const Visit& visit);
    /// Adds the names that the prompt's moves can read or write.
    void addNamesUsed(LoopId top, const Stimulus& prompt, std::vector<NameId>& names);

    /// Throws OutOfReach if the slice does not hold for this stack.
    void confirmSlice(const State& state);

    bool hasTimer(const State& state) const { return machine_.nextTimer(state) != none; }
    /// How many moves it has tried.
    std::size_t effort() const { return effort_; }
    /// About as much as it keeps for the loops that it has met.
    std::size_t bytes() const { return bytes_; }

private:
    struct Repertoire;

    const Repertoire& repertoireOf(LoopId loop);
    void tryMove(const State& state, const Stimulus& prompt, std::span<const Write> writes,
                 const Visit& visit);
    Outcome offer(const Stimulus& prompt);
    void skipIdleWait(State& state);

    const Program& program_;
    const Slice& slice_;
    Budget& budget_;
    Machine machine_;
    WriteFinder writeFinder_;
    std::vector<bool> scripted_;  // By name: it is in the slice, and some declaration of it is `scripted`.
    std::vector<std::unique_ptr<Repertoire>> repertoires_;
    State after_;
    Move move_;
    std::size_t effort_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace loopgraph::search
