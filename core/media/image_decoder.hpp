#pragma once

#include <string_view>

#include "loopgraph/drawing.hpp"

namespace loopgraph {

/// A page refuses such a file in the same words, so that a script learns the same there.
inline constexpr const char* notAnImage = "is damaged, or is no PNG or JPEG image. Save it as PNG or JPEG.";

/// Decodes a PNG or JPEG file as an image viewer shows it: upright, with its colour profile applied.
/// Throws a std::runtime_error whose message completes the sentence "The file NAME ...".
Bitmap decodeImage(std::string_view bytes);

/// Only the size, in a fraction of the time. It throws likewise, also for a file that is cut short or
/// corrupt.
Image measureImage(std::string_view bytes);

}  // namespace loopgraph
