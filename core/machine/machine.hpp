#pragma once

#include "core/machine/evaluator.hpp"
#include "core/machine/luck.hpp"

namespace loopgraph {

enum class LoopStart : std::uint8_t { Plain, WithNewCheckpoint, FromCheckpoint };

/// Observes the effects of a transition. Each call concerns the loop that is on top at that moment.
class MachineObserver {
public:
    virtual ~MachineObserver() = default;
    virtual void firing(TransitionId rule) = 0;
    virtual void assigned(const VariableSlot& slot) = 0;
    virtual void saying(TransitionId rule) = 0;
    virtual void erasedCheckpoint() = 0;
    virtual void started(LoopStart how) = 0;
    virtual void pausing() = 0;
    virtual void resumed() = 0;
    virtual void ending() = 0;
};

/// The result of offering an event, or of trying the conditions.
struct Outcome {
    TransitionId rule = none;    ///< The transition that fired, or whose `if` met the fault.
    bool fired = false;          ///< Its trigger matched and its `if` held, though a fault may have followed.
    bool changedStack = false;   ///< Anything but `stay` was carried out.
    std::optional<Fault> fault;  ///< The game halts, with the state as it stands.

    bool endsTheStep() const { return changedStack || fault; }
};

/// Fires transitions on states. The player, `run` and `check` all go through it, and so cannot disagree.
/// It keeps nothing between calls but its luck. Those that take a state need a loop on its stack.
class Machine {
public:
    explicit Machine(const Program& program, MachineObserver* observer = nullptr)
        : program_(program), observer_(observer) {}

    /// The game's variables at their initial values, and an empty stack.
    State stateBeforeStart() const;
    /// Starts the `start` loop on an empty stack. It takes a checkpoint only if there is none.
    void startGame(State& state);
    void quit(State& state);
    /// Quits, unless the game is over, and starts it again with only its `saved` variables and checkpoint.
    void relaunch(State& state);

    Luck& luck() { return luck_; }
    const Luck& luck() const { return luck_; }

    Outcome offer(State& state, const Event& event);
    /// Offers the `start` or the result that waits, if one does.
    Outcome offerWaiting(State& state);
    /// Fires the first condition that holds.
    Outcome tryConditions(State& state);

    /// The smallest `after` value of the top loop that is not spent; `none` if all are.
    TimerId nextTimer(const State& state) const;
    /// Spends that timer and offers it.
    Outcome spendTimer(State& state, TimerId timer);

private:
    /// Fires the transition if it fits, its `if` holds and its draw succeeds, and says whether it has filled
    /// in the outcome. Returning an outcome would cost as much as a transition.
    bool attempt(State& state, TransitionId id, Outcome& outcome);
    /// All that comes before the verb. It stops at the evaluator's first fault.
    void applyEffects(State& state, TransitionId id, Evaluator& evaluator);
    void changeStack(State& state, const CompiledTransition& rule);
    void start(State& state, LoopId loop, std::span<const CompiledAssignment> with,
               bool keepsCheckpoint = false);
    void load(State& state, const CompiledTransition& rule);
    /// Gives the game's variables that are `saved`, or the others, their initial values.
    void initialize(std::vector<std::int32_t>& values, bool saved) const;
    void end(State& state);
    void resume(State& state, TextId result);

    const Program& program_;
    MachineObserver* observer_;
    Luck luck_;
    std::vector<std::int64_t> firstValues_;  // Scratch memory, as is the next.
    std::vector<std::int32_t> loadedValues_;
};

}  // namespace loopgraph
