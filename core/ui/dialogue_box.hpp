#pragma once

#include "core/ui/card_layout.hpp"

namespace loopgraph {

/// Lays out a card's line of dialogue, with its speaker and portrait. The box keeps its size from line to
/// line.
class DialogueBox {
public:
    /// The card must have a line. `screen` is in layout units, which are `scale` logical pixels.
    DialogueBox(const Widgets& widgets, const CardContent& content, const Box& screen, double scale);

    /// How many bytes of the line fit into it.
    std::size_t pageLength() const;
    /// Puts it into `room`, and returns what is left of that for the text and the menu.
    Box addTo(CardLayout& layout, const Box& room) const;

private:
    bool isAtSide() const { return position_ == TextPosition::Left || position_ == TextPosition::Right; }
    /// A face is shown in the box. A figure, which is taller, stands behind it.
    bool hasFace() const;
    Box addFigure(DrawList& list, const Box& box, Box free) const;
    Point portraitSize(Point room) const;

    const Widgets& widgets_;
    const CardContent& content_;
    const SpokenLine& line_;
    Box screen_;
    double scale_;
    TextPosition position_;
    Point size_;
    Box text_;  // Within the box.
    TextStyle style_;
};

/// Smoothly, unless the game is pixel art.
void drawPicture(DrawList& list, const Sprite& sprite, const Box& box, const CardContent& content);

}  // namespace loopgraph
