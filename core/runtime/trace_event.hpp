#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "core/machine/program.hpp"
#include "core/runtime/input.hpp"

namespace loopgraph {

class Run;

using Microseconds = std::chrono::microseconds;

enum class TraceKind : std::uint8_t {
    Init,
    End,
    Pause,
    Resume,
    Set,
    Say,
    Log,
    Over,
    Error,
    CheckpointTaken,
    Raise,
    // These two are not traced.
    Fire,
    Warning,
};

/// Something that a run has done. Its views last only as long as the call that it is handed to.
struct TraceEvent {
    TraceKind kind;
    std::int64_t step = 0;
    LoopId loop = none;        ///< The loop on top.
    TransitionId rule = none;  ///< For Fire.
    std::string_view name;     ///< The variable of Set; the code of Error; else the loop's id.
    /// The line of Say or Log; the message of Error or Warning; the JSON value of Set; the result of Resume;
    /// the signal of Raise.
    std::string_view text;
};

/// Without its line break. Nothing for an event that is not traced.
std::optional<std::string> traceLine(const TraceEvent& event);

/// Something that came of a run's input, in the form that a recording keeps and a replay compares: a line of
/// the trace, or an action of a body after the name of its hook, as in `update: signal "won"`.
struct StepEffect {
    std::int64_t step = 0;
    std::string text;
    int line = 0;  ///< In the play file that it was read from.
};

/// Hears what a run does. It may read the run, but must not step, quit or destroy it from inside a call.
class RunObserver {
public:
    virtual ~RunObserver() = default;
    virtual void happened(const TraceEvent& /*event*/) {}
    /// A step begins. `dt` is given in the modes where it is real time.
    virtual void stepping(std::optional<Microseconds> /*dt*/) {}
    /// A step has taken that input from the queue, and is about to offer it.
    virtual void took(const Input& /*input*/) {}
    /// A transition with `lines` has made its assignments, and has not yet changed the stack.
    virtual void speaking(const Run& /*run*/, TransitionId /*rule*/) {}
    /// Called only if RunOptions::reportsEffects is set.
    virtual void caused(const StepEffect& /*effect*/) {}
    /// A body has read that value from the store. There is none if the key is absent, or was written.
    virtual void usedStore(std::string_view /*key*/, std::optional<std::string_view> /*valueRead*/) {}
    virtual void stepped(std::optional<Microseconds> /*dt*/) {}
    /// A loop has come onto the stack, and its body has not started yet.
    virtual void entered(const Run& /*run*/) {}
    /// A variable has been set from outside, between two steps.
    virtual void assigned(std::string_view /*assignment*/) {}
    /// The game is about to be ended from outside.
    virtual void quitting() {}
    /// An outcome for a later draw has been queued from outside.
    virtual void gotLuck(bool /*outcome*/) {}
    /// The game has been closed and started again, between two steps.
    virtual void relaunched(const Run& /*run*/) {}
    /// A state has been restored, between two steps. To most observers that is the same.
    virtual void restored(const Run& run, std::string_view /*state*/) { relaunched(run); }
    /// The host has acted as the top loop's body, between two steps.
    virtual void hostRaised(std::string_view /*signal*/) {}
    virtual void hostWrote(std::string_view /*variable*/, const Value& /*value*/) {}
};

}  // namespace loopgraph
