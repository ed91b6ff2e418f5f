#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loopgraph {

/// Whether the first letter of the text is of a script that is written from right to left.
bool isRightToLeft(std::string_view text);

/// The offsets at which a cursor can stand, from 0 to the text's size. A letter and its accents stay
/// together.
std::vector<std::size_t> cursorStops(std::string_view text);

/// At most that many code points of the text, followed by `ellipsis` if there were more.
std::string truncated(std::string_view text, std::size_t length, std::string_view ellipsis = "…");

}  // namespace loopgraph
