#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// None of these writes the time, so the same game gives the same bytes.

namespace loopgraph::pack {

std::string gzip(std::string_view bytes);

std::string base64(std::string_view bytes);

/// A zip archive of one file, which ends with the comment.
std::string zipOf(std::string_view name, std::string_view bytes, std::string_view comment);

std::string littleEndian(std::uint64_t number, std::size_t size);

}  // namespace loopgraph::pack
