#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "core/machine/program.hpp"
#include "core/runtime/input.hpp"

namespace loopgraph {

using Microseconds = std::chrono::microseconds;

/// Something that a run has done. Its views last only as long as the call that it is handed to.
struct TraceEvent {
    enum class Kind : std::uint8_t {
        Init,
        End,
        Pause,
        Resume,
        Set,
        Say,
        Log,
        Over,
        Error,
        // These two are not traced.
        Fire,
        Warning,
    };

    Kind kind;
    std::int64_t step = 0;
    LoopId loop = none;        ///< The loop on top.
    TransitionId rule = none;  ///< For Fire.
    std::string_view name;     ///< The variable of Set; the code of Error; else the loop's id.
    std::string_view
        text;  ///< The line of Say or Log; the message of Error or Warning; the JSON value of Set.
};

/// Without its line break. Nothing for a happening that is not traced.
std::optional<std::string> traceLine(const TraceEvent& traceEvent);

/// Is told what a run does. It may read the run, but must not step, quit or destroy it from inside a call.
class RunObserver {
public:
    virtual ~RunObserver() = default;
    virtual void happened(const TraceEvent& /*happening*/) {}
    /// A step has taken that input from the queue, and is about to offer it.
    virtual void took(const Input& /*input*/) {}
    /// A variable has been set from outside, between two steps.
    virtual void assigned(std::string_view /*assignment*/) {}
    /// A step has ended. `dt` is given in the modes where it is real time.
    virtual void stepped(std::optional<Microseconds> /*dt*/) {}
    /// The game is about to be ended from outside.
    virtual void quitting() {}
};

}  // namespace loopgraph
