#pragma once

#include <array>

#include "core/model/game.hpp"
#include "loopgraph/drawing.hpp"

namespace loopgraph {

/// The colours and sizes of cards, menus, captions and the transcript. Sizes are in layout units.
struct GameTheme {
    Color background{10, 13, 24};
    Color panel{27, 33, 54};
    Color text{242, 244, 250};
    Color mutedText{168, 177, 203};
    Color shade{5, 7, 14, 170};  ///< Dims what lies beneath an overlay.
    // These two are in the order of LoopKind. A backdrop is the top of a gradient that ends in `background`.
    std::array<Color, 6> accents{{{250, 208, 106},
                                  {236, 241, 252},
                                  {255, 122, 115},
                                  {122, 226, 166},
                                  {141, 189, 255},
                                  {199, 179, 255}}};
    std::array<Color, 6> backdrops{
        {{44, 42, 96}, {34, 54, 88}, {82, 22, 36}, {16, 72, 76}, {28, 50, 104}, {56, 40, 92}}};

    double corners = 12;
    double titleSize = 88;
    double overlayTitleSize = 46;
    double headingSize = 30;
    double textSize = 28;
    double menuSize = 25;
    double transcriptSize = 23;
    double hintSize = 18;

    Color accent(LoopKind kind) const { return accents.at(static_cast<std::size_t>(kind)); }
    Color backdrop(LoopKind kind) const { return backdrops.at(static_cast<std::size_t>(kind)); }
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
