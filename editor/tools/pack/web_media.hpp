#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Prepares files for a browser, which decodes images, sounds and fonts itself.

namespace loopgraph::pack {

struct WebFile {
    std::string bytes;
    /// Or `image`, `sound` or `font`, if the desktop's player would take it.
    std::string_view kind = "data";
    std::size_t width = 0;  ///< Of an image, upright.
    std::size_t height = 0;
};

/// A WAV file becomes 16-bit PCM, the one kind that every browser plays.
WebFile webFileOf(std::string bytes);

/// The font with only the letters of Western Europe, and those in the text.
std::string fontSubset(std::string_view font, std::string_view text);

}  // namespace loopgraph::pack
