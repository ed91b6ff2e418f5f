#pragma once

#include "core/ui/scene.hpp"
#include "core/ui/widgets.hpp"

namespace loopgraph {

/// All that the layout of one layer depends on.
struct CardContent {
    Card card;
    std::string title{};
    std::vector<TranscriptEntry> transcript{};
    bool isLowest = true;     ///< No other layer shows through it.
    bool hasDrawing = false;  ///< Its body has drawn something.
    double captionRoom = 0;   ///< The height to leave free at the foot of the screen, in logical pixels.
    bool operator==(const CardContent&) const = default;
};

/// One layer, or the captions, in layout units. In those, every screen is at least 880 wide and 720 high.
struct CardLayout {
    double scale = 1;  ///< From layout units to logical pixels.
    DrawList background{};
    std::vector<ScrollArea> areas{};
    std::optional<Box> prompt{};

    Box toScreen(const Box& box) const {
        return {box.x * scale, box.y * scale, box.w * scale, box.h * scale};
    }
    /// `point` is in logical pixels.
    std::optional<Input> inputAt(Point point) const;
};

/// What does not fit the screen shrinks a little, and then scrolls.
CardLayout layOutCard(const Widgets& widgets, const CardContent& content, Point screen);
/// They are in one area, which ends that many layout units above the foot of the screen.
CardLayout layOutCaptions(const Widgets& widgets, const std::vector<std::string>& captions, Point screen,
                          double margin);

}  // namespace loopgraph
