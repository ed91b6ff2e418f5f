#include "core/media/color_profile.hpp"

#include <algorithm>
#include <cmath>

#include <lcms2.h>

namespace loopgraph {
namespace {

std::shared_ptr<void> ownedProfile(cmsHPROFILE profile) {
    return profile ? std::shared_ptr<void>(profile, cmsCloseProfile) : nullptr;
}

std::shared_ptr<void> rgbProfile(cmsToneCurve* curve, const ColorProfile::Chromaticities& xy) {
    const cmsCIExyY whitePoint{xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    const std::array curves{curve, curve, curve};
    return curve ? ownedProfile(cmsCreateRGBProfile(&whitePoint, &primaries, curves.data())) : nullptr;
}

std::shared_ptr<void> gammaProfile(double gamma, const ColorProfile::Chromaticities& xy) {
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(cmsBuildGamma(nullptr, gamma),
                                                                           cmsFreeToneCurve);
    return rgbProfile(curve.get(), xy);
}

}  // namespace

ColorProfile::ColorProfile(std::string_view icc) {
    if (icc.empty()) return;
    screen_ = ownedProfile(cmsCreate_sRGBProfile());
    image_ = ownedProfile(cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())));
    // The decoders widen grey to RGB, so its profile is widened too.
    if (image_ && cmsGetColorSpace(image_.get()) == cmsSigGrayData)
        image_ = rgbProfile(static_cast<cmsToneCurve*>(cmsReadTag(image_.get(), cmsSigGrayTRCTag)),
                            srgbChromaticities);
}

ColorProfile::ColorProfile(double gamma, const Chromaticities& xy) {
    // Many programs write these values to mean sRGB, and pixel art must keep its exact colours.
    const auto isClose = [](double a, double b) { return std::abs(a / b - 1) < 0.01; };
    if (isClose(gamma, 2.2) && std::ranges::equal(xy, srgbChromaticities, isClose)) return;
    image_ = gammaProfile(gamma, xy);
    screen_ = gammaProfile(2.2, srgbChromaticities);
}

void ColorProfile::toSrgb(std::span<const std::uint8_t> pixels, PixelFormat format,
                          std::span<std::uint8_t> rgba) const {
    const bool isDeep = format == PixelFormat::Rgba16;
    const bool isCmyk = format == PixelFormat::InvertedCmyk8;
    // The optimised path is a coarse table, which is too dark in the shadows of linear light.
    const cmsHTRANSFORM transform = !image_
                                        ? nullptr
                                        : cmsCreateTransform(image_.get(),
                                                             isDeep   ? TYPE_RGBA_16_SE
                                                             : isCmyk ? TYPE_CMYK_8_REV
                                                                      : TYPE_RGBA_8,
                                                             screen_.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL,
                                                             isDeep ? cmsFLAGS_NOOPTIMIZE : 0);
    // Little CMS leaves the alpha of its output alone.
    for (std::size_t at = 0; isDeep && at < rgba.size(); ++at) rgba[at] = pixels[2 * at];
    if (transform) {
        cmsDoTransform(transform, pixels.data(), rgba.data(), static_cast<cmsUInt32Number>(rgba.size() / 4));
        cmsDeleteTransform(transform);
    }
    for (std::size_t at = 0; isCmyk && at < rgba.size(); at += 4) {
        for (std::size_t ink = at; !transform && ink < at + 3; ++ink)
            rgba[ink] = static_cast<std::uint8_t>(rgba[ink] * rgba[at + 3] / 255);
        rgba[at + 3] = 255;
    }
}

}  // namespace loopgraph
