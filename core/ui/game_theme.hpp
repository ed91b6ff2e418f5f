#pragma once

#include <string_view>
#include <vector>

#include "core/model/game.hpp"
#include "loopgraph/drawing.hpp"

namespace loopgraph {

/// The colours and sizes of cards, menus, captions and the transcript. Sizes are in layout units.
struct GameTheme {
    /// What the fields leave out is chosen to be legible with what they give.
    explicit GameTheme(const ThemeFields& fields = {}, const Font* ownFont = nullptr);

    const Font* font;
    Color panel;  ///< It may be translucent, and then so are buttons.
    Color text;
    Color accent;
    Color onAccent;
    Color mutedText;
    Color button;
    Color background;  ///< Opaque.
    double corners;

    static constexpr Color shade{5, 6, 9, 160};  ///< Dims what lies beneath an overlay.
    static constexpr double titleSize = 80;
    static constexpr double overlayTitleSize = 44;
    static constexpr double headingSize = 30;
    static constexpr double textSize = 28;
    static constexpr double menuSize = 25;
    static constexpr double transcriptSize = 23;
    static constexpr double hintSize = 18;
    static constexpr double proseLineHeight = 1.42;

    bool operator==(const GameTheme&) const = default;
};

struct ReadyTheme {
    std::string_view name;
    ThemeFields theme;  ///< Its colours and corners.
};

/// For the editor to offer. The first is the default.
const std::vector<ReadyTheme>& readyThemes();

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
