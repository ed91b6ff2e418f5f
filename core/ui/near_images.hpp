#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/runtime/run.hpp"

namespace loopgraph {

/// The paths of the backdrops and portraits that the top loop shows or may soon lead to, nearest first.
/// Of a long menu only some can count, and the entry that is `selected` comes first among those.
std::vector<std::string> imagesNear(const Run& run, const std::optional<Input>& selected);

}  // namespace loopgraph
