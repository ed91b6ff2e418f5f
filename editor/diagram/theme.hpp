#pragma once

#include <array>

#include <QColor>

#include "core/model/game.hpp"

namespace loopgraph {

/// The colours of the picture.
struct Theme {
    struct Swatch {
        QColor fill;
        QColor outline;
    };

    static Theme light();
    static Theme dark();

    QColor fillOf(LoopKind kind) const { return kinds[static_cast<std::size_t>(kind)].fill; }
    QColor outlineOf(LoopKind kind) const { return kinds[static_cast<std::size_t>(kind)].outline; }
    QColor colourOf(FrameColour colour) const { return frameColours[static_cast<std::size_t>(colour)]; }

    QColor background;
    QColor grid;
    QColor text;
    QColor quietText;
    QColor accent;    ///< What is selected.
    QColor incoming;  ///< What leads to the selected loop.
    QColor running;   ///< What a play-test highlights.
    QColor error;
    QColor warning;
    QColor arrow;
    std::array<QColor, 3> pushArrows;  ///< The first is the usual one.
    QColor shadow;
    Swatch frame;
    std::array<QColor, 9> frameColours;  ///< In the order of FrameColour.
    QColor tag;
    Swatch note;
    std::array<Swatch, 6> kinds;  ///< In the order of LoopKind.
};

}  // namespace loopgraph
