#pragma once

// Fonts of Debian's packages fonts-dejavu-core and fonts-inter.

namespace loopgraph::test {

inline constexpr const char* serifFontPath = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf";
inline constexpr const char* monospacedFontPath = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";
inline constexpr const char* interFontPath = "/usr/share/fonts/opentype/inter/Inter-Medium.otf";

}  // namespace loopgraph::test
