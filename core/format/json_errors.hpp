#pragma once

#include <string_view>

#include "core/format/source.hpp"

// Locates and explains errors in JSON text. It runs only once parsing has failed.

namespace loopgraph {

/// Where the value or field name with that number starts, counted from 0 in the order of the text.
std::size_t offsetOfNode(std::string_view text, std::size_t node);

/// Throws a FileError that puts the parser's error at the right place, in plain words.
[[noreturn]] void failOnSyntax(const Source& source, std::size_t bytesRead, std::string_view parserMessage);

}  // namespace loopgraph
