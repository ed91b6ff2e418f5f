#pragma once

#include <array>

#include "core/model/game.hpp"
#include "loopgraph/drawing.hpp"

namespace loopgraph {

/// The colours and sizes of cards, menus, captions and the transcript. Sizes are in layout units.
struct GameTheme {
    Color background{14, 15, 20};
    Color panel{29, 31, 40};
    Color text{238, 239, 243};
    Color mutedText{160, 165, 180};
    Color shade{6, 7, 10, 175};  ///< Dims what lies beneath an overlay.
    /// In the order of LoopKind.
    std::array<Color, 6> accents{{{244, 205, 110},
                                  {214, 222, 238},
                                  {244, 122, 115},
                                  {126, 217, 160},
                                  {138, 184, 250},
                                  {192, 174, 248}}};

    double corners = 12;
    double titleSize = 84;
    double overlayTitleSize = 46;
    double headingSize = 30;
    double textSize = 28;
    double menuSize = 25;
    double transcriptSize = 23;
    double hintSize = 18;

    Color accent(LoopKind kind) const { return accents.at(static_cast<std::size_t>(kind)); }
};

/// The colour that lies that share of the way from one to the other.
inline Color mixColors(Color from, Color to, double share) {
    const auto mix = [&](int a, int b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue),
            mix(from.alpha, to.alpha)};
}

inline Color withAlpha(Color color, std::uint8_t alpha) {
    return {color.red, color.green, color.blue, alpha};
}

}  // namespace loopgraph
