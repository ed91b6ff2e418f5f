// Stands in for the decoders of core/media. The browser decodes images and sounds, so in place of such a file
// the core reads what the real decoders found when the game was packed: `image WIDTH HEIGHT`, or `sound`.

#include <stdexcept>

#include "core/media/image_decoder.hpp"
#include "core/media/sound_decoder.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

Image measureImage(std::string_view bytes) {
    constexpr std::string_view start = "image ";
    const std::string_view size = bytes.starts_with(start) ? bytes.substr(start.size()) : "";
    const std::size_t space = size.find(' ');
    const auto width = parseNumber<std::uint16_t>(size.substr(0, space));
    const auto height = parseNumber<std::uint16_t>(size.substr(space + 1));
    if (!width || !height) throw std::runtime_error(notAnImage);
    return {0, *width, *height};
}

Bitmap decodeImage(std::string_view bytes) {
    const Image size = measureImage(bytes);
    return {size.width, size.height, {}};
}

bool SoundDecoder::recognizes(std::string_view head) {
    return head == "sound";
}

std::unique_ptr<SoundDecoder> SoundDecoder::open(std::string_view bytes) {
    if (!recognizes(bytes)) throw std::runtime_error(notASound);
    return nullptr;
}

}  // namespace loopgraph
