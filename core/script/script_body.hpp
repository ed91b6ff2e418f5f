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

/// A body that the run can look into, as it cannot into C++.
class ScriptBody : public Body {
public:
    /// Adds what it knows, beyond its world and timers, to Run::hash().
    virtual void addTo(Digest& digest) const = 0;

    /// Is handed each whole update, timers and objects' hooks included, and calls it once.
    virtual void enclose(const std::function<void()>& update) = 0;

    // For a debugger. They change nothing, and work after a halt too.

    /// In bytes.
    virtual std::size_t memory() const = 0;
    /// Is shown an outline, line by line: what a value holds follows it, one deeper.
    using Inspector = std::function<void(int depth, std::string_view name, std::string_view value)>;
    virtual void inspect(const Inspector& show) const = 0;
};

}  // namespace loopgraph
