#pragma once

#include <string>
#include <string_view>

namespace loopgraph {

/// The one place where bytes become text. They are read in the encoding that their byte-order mark names
/// (UTF-8 or UTF-16), or else in `charset`. The result is UTF-8 without a mark, and keeps its line breaks.
/// Throws FileError, placed in the file `name`, if the bytes are not text in that encoding.
std::string decodeText(std::string_view name, std::string bytes, const std::string& charset = "UTF-8");

/// The way back, for a file that was edited: `text` with the mark and the encoding of `originalBytes`.
std::string encodeTextLike(std::string_view originalBytes, std::string_view text);

}  // namespace loopgraph
