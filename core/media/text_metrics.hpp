#pragma once

#include <string>
#include <string_view>

#include "loopgraph/drawing.hpp"

// Measures and wraps text without asking a host, so that the result is the same on every machine.

namespace loopgraph {

/// With a line feed wherever measureText() ends a line, and spaces for tabs.
std::string wrapText(std::string_view text, const TextStyle& style);

/// At a size of 1, in the font that a host uses by default.
double estimatedWidth(char32_t letter, bool isBold);

/// Moves `offset` past one code point. A byte that is not UTF-8 counts as U+FFFD.
char32_t takeCodePoint(std::string_view text, std::size_t& offset);

}  // namespace loopgraph
