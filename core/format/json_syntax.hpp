#pragma once

#include <string_view>

#include "core/format/source.hpp"

// Finds places in JSON text. This work is done only for a message, so a sound file pays nothing for it.

namespace loopgraph {

/// Where the value or field name with that number starts, counted from 0 in the order of the text.
std::size_t offsetOfNode(std::string_view text, std::size_t node);

/// Throws a FileError that puts the parser's complaint in the right place, and in plain words.
[[noreturn]] void failOnSyntax(const Source& source, std::size_t bytesRead, std::string_view complaint);

}  // namespace loopgraph
