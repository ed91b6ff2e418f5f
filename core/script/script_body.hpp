#pragma once

#include <stdexcept>

#include "loopgraph/body.hpp"

namespace loopgraph {

class Digest;

/// A place in a script.
struct ScriptLine {
    std::string file;  ///< A path in the game's folder; empty for no place.
    int line = 0;      ///< From 1; 0 if it is not known.
};

/// A body's failure that has a place, which the run's Halt passes on.
struct ScriptError : std::runtime_error {
    ScriptError(const std::string& message, ScriptLine place)
        : std::runtime_error(message), where(std::move(place)) {}

    ScriptLine where;
};

/// A body whose state the run can inspect, unlike one in C++.
class ScriptBody : public Body {
public:
    /// Adds its state, beyond its world and timers, to Run::hash().
    virtual void addTo(Digest& digest) const = 0;

    /// Runs a whole update, with its timers and objects' hooks, under one time limit.
    virtual void runUpdate(const std::function<void()>& update) = 0;

    // For a debugger. They change nothing, and work after a halt too.

    /// In bytes.
    virtual std::size_t memory() const = 0;
    /// Receives the state line by line. The contents of a value follow it, one level deeper.
    using StateVisitor = std::function<void(int depth, std::string_view name, std::string_view value)>;
    virtual void inspect(const StateVisitor& show) const = 0;
};

}  // namespace loopgraph
