#pragma once

#include "core/ui/card.hpp"
#include "core/ui/game_theme.hpp"
#include "core/ui/layout.hpp"
#include "loopgraph/frame.hpp"

namespace loopgraph {

/// Makes the parts that cards consist of. None is wider than the width that it is given.
struct Widgets {
    TextMeasurer& measurer;
    const GameTheme& theme;

    /// As wide as the style says. Right-to-left text starts at the right.
    UiElement paragraph(std::string_view text, const TextStyle& style) const {
        return wrap(text, style, false);
    }
    /// Likewise, but only as wide as its longest line.
    UiElement label(std::string_view text, const TextStyle& style) const { return wrap(text, style, true); }
    /// On one line, with an ellipsis if it is too wide for that.
    UiElement oneLine(std::string_view text, TextStyle style) const;
    /// How many bytes of the text fill a page of that height. It ends with a sentence or a word if it can.
    std::size_t pageLength(std::string_view text, const TextStyle& style, double height) const;
    void drawPanel(DrawList& list, const Box& box, double radius, Color fill,
                   std::optional<Color> edge = {}) const;

    UiElement caption(std::string_view text, double width) const;
    UiElement status(std::string_view text, double width) const;
    UiElement namePlate(std::string_view name, double width) const;
    /// Says that Enter or a click goes on.
    UiElement moreArrow() const;
    /// An area in that box, which shows only while it is highlighted, with its label on the screen.
    UiElement area(const Button& button, const Box& box, const Box& screen) const;
    UiElement variable(const ShownVariable& shown, double width) const;
    /// Its keys and words, and where it leads: beside them, or beneath them if `isStacked`.
    UiElement hint(const Hint& hint, double width, bool isStacked) const;
    /// The width that shows each entry on one line.
    double menuWidth(const Card& card) const;
    UiElement menuEntry(const Button& entry, double width) const;
    UiElement signalButton(const Button& button, double width) const;
    /// Returns the cursor's box.
    Box drawPrompt(DrawList& list, const Box& box, const TextInput& line, bool hasFocus) const;

private:
    UiElement wrap(std::string_view text, TextStyle style, bool isTight) const;
    Point measure(std::string_view text, const TextStyle& style) const;
    TextStyle themed(TextStyle style) const;
    UiElement settingsRow(const Button& entry, double width) const;
    UiElement keyCap(std::string_view name, bool isEnabled = true) const;
    UiElement outcome(std::string_view text, double width, bool isEnabled) const;
    Color enabled(Color color, bool isEnabled) const {
        return isEnabled ? color : mixColors(color, theme.background, 0.55);
    }
};

}  // namespace loopgraph
