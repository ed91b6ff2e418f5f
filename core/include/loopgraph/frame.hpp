#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loopgraph/body.hpp"

namespace loopgraph {

/// What the core needs to know about a host's fonts in order to lay out cards and menus.
class TextMeasurer {
public:
    virtual ~TextMeasurer() = default;
    /// The width of the longest line and the height of all lines, wrapped as the host will draw them.
    virtual Point measure(std::string_view text, const TextStyle& style) = 0;
    /// Where a cursor at that byte of a line stands. Override it if you draw right-to-left text.
    virtual double cursorX(std::string_view line, const TextStyle& style, std::size_t offset) {
        return offset == 0 ? 0 : measure(line.substr(0, offset), style).x;
    }
};

/// The visible part of a menu entry, a button or an area. The engine handles clicks on it.
struct HitBox {
    Box box;
    std::string label;
    bool operator==(const HitBox&) const = default;
};

/// The line at the prompt, for the clipboard and for input methods.
struct TextInput {
    std::string text;
    std::size_t cursor = 0;  ///< In bytes.
    std::size_t anchor = 0;  ///< The other end of the selection.
    std::string preedit{};   ///< What an input method is still composing. It is drawn at the cursor.
    Box cursorBox{};

    std::string selection() const {
        return text.substr(std::min(cursor, anchor), std::max(cursor, anchor) - std::min(cursor, anchor));
    }
    bool operator==(const TextInput&) const = default;
};

/// All that is seen and heard at one moment, in the screen's logical pixels.
struct Frame {
    DrawList drawing;  ///< To be drawn on black.
    /// During a cross-fade, this is drawn on black too, and the result is laid over `drawing` with that
    /// opacity.
    DrawList fadingOut;
    double fadeOpacity = 0;
    std::vector<std::uint16_t> images;  ///< The ids of the images in both lists. A host may free all others.
    /// The backdrops and portraits that are shown or may come next, nearest first. Decode them ahead.
    std::vector<std::uint16_t> nearImages{};
    std::vector<HitBox> hitBoxes;
    std::optional<TextInput> prompt;  ///< Present while the game takes typed text.
    std::vector<Voice> voices;
    bool showsCursor = true;  ///< The mouse pointer.
    bool operator==(const Frame&) const = default;
};

}  // namespace loopgraph
