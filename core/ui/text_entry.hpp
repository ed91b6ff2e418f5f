#pragma once

#include <optional>

#include "core/runtime/run.hpp"

namespace loopgraph {

/// Edits the line that a body has asked for. The game gets the whole line, instead of the keys that made it.
class TextEntry {
public:
    /// Other input passes unchanged.
    std::optional<Input> translate(const Run& run, const Input& input);

private:
    std::optional<Key>
        earlierKey_;  // Down since before the body asked, so what it types is not for the line.
};

}  // namespace loopgraph
