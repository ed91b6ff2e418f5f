#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loopgraph {

/// Whether the first letter of the text is of a script that is written from right to left.
bool isRightToLeft(std::string_view text);

/// The boundaries of the text's grapheme clusters, including 0 and its size.
std::vector<std::size_t> cursorStops(std::string_view text);

/// At most that many code points of the text, followed by `ellipsis` if there were more.
std::string truncated(std::string_view text, std::size_t length, std::string_view ellipsis = "…");

}  // namespace loopgraph
