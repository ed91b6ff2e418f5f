#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace loopgraph {

struct Bitmap {
    static constexpr std::size_t maxSide = 8192;
    static constexpr std::size_t maxPixels = std::size_t{4096} * 4096;

    std::size_t width = 0;
    std::size_t height = 0;
    /// Red, green, blue and alpha, row by row from the top. In sRGB, and not premultiplied.
    std::vector<std::uint8_t> rgba;
};

/// Decodes a PNG or JPEG file as an image viewer shows it: upright, with its colour profile applied.
/// Throws a std::runtime_error whose message completes the sentence "The file NAME ...".
Bitmap decodeImage(std::string_view bytes);

}  // namespace loopgraph
