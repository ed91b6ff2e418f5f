#pragma once

#include "core/ui/card_layout.hpp"

namespace loopgraph {

/// Turns a scene into a frame. It keeps each layer's layout, and so its scroll positions, until that changes.
/// Points are in logical pixels.
class Compositor {
public:
    /// All three must outlive it.
    Compositor(const Run& run, const Scene& scene, TextMeasurer& measurer);
    Compositor(const Compositor&) = delete;
    Compositor& operator=(const Compositor&) = delete;

    /// Returns whether the frame has changed.
    bool update(const TextInput& line, bool hasFocus);
    const Frame& frame() const { return frame_; }

    void setPointer(std::optional<Point> point) { pointer_ = point; }
    bool isOverButton() const {
        return pointer_ && !cards_.empty() && cards_.back().layout.inputAt(*pointer_);
    }
    /// Scrolls the area under the pointer, or else the first that is too long, by at most a page.
    void scroll(double notches);
    /// For the card that takes a click, which may not be on the screen yet.
    std::optional<Input> inputAt(const Card& card, Point point) const;

private:
    struct PlacedCard {
        double captionRoom = 0;
        std::optional<CardContent> content;
        CardLayout layout;
        std::optional<Input> selected;
    };

    CardContent contentOf(const Card& card) const;
    void place(std::size_t level);
    void makeRoomForCaptions();
    void draw(const CardLayout& layout, const std::optional<Input>& highlighted);
    void drawControls(const TextInput& line, bool hasFocus);
    void listImages();

    const Run& run_;
    const Scene& scene_;
    GameTheme theme_;
    Widgets widgets_;
    Point screen_;
    std::vector<PlacedCard> cards_;  // One for each layer.
    std::vector<std::string> captions_;
    double captionMargin_ = 0;
    CardLayout captionLayout_;
    std::optional<Point> pointer_;
    std::int64_t fadeCount_ = 0;
    Frame frame_;
    Frame next_;  // Kept for its memory.
};

}  // namespace loopgraph
