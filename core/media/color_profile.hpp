#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace loopgraph {

/// Rgba16 has the high byte first. InvertedCmyk8 is what a JPEG holds: 255 is no ink.
enum class PixelFormat : std::uint8_t { Rgba8, Rgba16, InvertedCmyk8 };

/// The colour space of an image file. One that is missing, damaged or made for other pixels counts as sRGB.
class ColorProfile {
public:
    /// The x and y of white, red, green and blue.
    using Chromaticities = std::array<double, 8>;
    static constexpr Chromaticities srgbChromaticities{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};

    ColorProfile() = default;
    explicit ColorProfile(std::string_view icc);
    ColorProfile(double gamma, const Chromaticities& xy);

    /// False if there is nothing to apply.
    explicit operator bool() const { return image_ != nullptr; }
    /// Unless the format is Rgba16, both must be the same pixels, which are converted in place.
    void toSrgb(std::span<const std::uint8_t> pixels, PixelFormat format, std::span<std::uint8_t> rgba) const;

private:
    std::shared_ptr<void> image_;
    std::shared_ptr<void> screen_;  // PNG reckons a plain gamma against a screen of gamma 2.2.
};

}  // namespace loopgraph
