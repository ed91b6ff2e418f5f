// The decoders of images, sounds and fonts.

#include "core/world/assets.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/text_files.hpp"

namespace loopgraph::fuzz {
namespace {

template <class Use>
bool isMediaAccepted(std::string_view bytes, Use use) {
    Assets assets(std::make_shared<test::TextFiles>(test::TextFiles::Texts{{"input", std::string(bytes)}}));
    try {
        use(assets);
        return true;
    } catch (const std::runtime_error& refusal) {
        require(std::string_view(refusal.what()).starts_with("The file `input` "),
                "a refusal names the file");
        return false;
    }
}

}  // namespace

bool tryMedia(std::string_view bytes) {
    const bool isImage = isMediaAccepted(bytes, [](Assets& assets) {
        const Image image = assets.image("input");
        const std::size_t pixels = std::size_t{image.width} * image.height;
        require(pixels > 0 && pixels <= Bitmap::maxPixels &&
                    std::max(image.width, image.height) <= Bitmap::maxSide,
                "an image has a size within the limits");
    });
    const bool isSound = isMediaAccepted(bytes, [](Assets& assets) { assets.sound("input"); });
    require(!isImage || !isSound, "no file is both an image and a sound");
    const bool isFont = isMediaAccepted(bytes, [](Assets& assets) {
        const Point size = measureText("Affine AV, é 日本", {.width = 40, .font = assets.font("input")});
        require(size.x >= 0 && size.y > 0, "a font measures text");
    });
    return isImage || isSound || isFont;
}

}  // namespace loopgraph::fuzz
