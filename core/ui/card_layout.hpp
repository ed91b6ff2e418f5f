#pragma once

#include "core/ui/scene.hpp"
#include "core/ui/widgets.hpp"

namespace loopgraph {

/// All that the layout of one layer depends on.
struct CardContent {
    Card card;
    GameTheme theme{};
    Image backdrop{};
    Image portrait{};
    std::string title{};
    std::vector<TranscriptEntry> transcript{};
    bool isPixelArt = false;
    bool isLowest = true;     ///< No other layer shows through it.
    bool isCovered = false;   ///< An overlay lies on it.
    bool hasDrawing = false;  ///< Its body has drawn something.
    double captionRoom = 0;   ///< The height to leave free at the foot of the screen, in logical pixels.
    bool operator==(const CardContent&) const = default;
};

/// One layer, or the captions, in layout units. In those, every screen is at least 880 wide and 720 high.
struct CardLayout {
    double scale = 1;       ///< From layout units to logical pixels.
    DrawList backdrop{};    ///< Beneath what the loop's body draws, and in logical pixels.
    DrawList background{};  ///< Over that.
    std::vector<ScrollArea> areas{};
    std::vector<UiElement> hotspots{};  ///< The game's clickable areas, the largest first.
    std::optional<Box> prompt{};
    std::optional<double> captionTop{};  ///< Where captions can go that would hide something at the foot.

    Box toScreen(const Box& box) const {
        return {box.x * scale, box.y * scale, box.w * scale, box.h * scale};
    }
    /// `point` is in logical pixels.
    std::optional<Pick> pickAt(Point point) const;
};

/// From layout units to logical pixels, before anything has shrunk.
inline double layoutScale(Point screen) {
    return std::min(screen.x / 880, screen.y / 720);
}

/// What does not fit the screen shrinks a little, and then scrolls.
CardLayout layOutCard(TextMeasurer& measurer, const CardContent& content, Point screen);
/// They are in one area, which ends that many layout units above the foot of the screen. A negative margin
/// is from the top instead.
CardLayout layOutCaptions(const Widgets& widgets, const std::vector<std::string>& captions, Point screen,
                          double margin);

}  // namespace loopgraph
