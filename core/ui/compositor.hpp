#pragma once

#include "core/ui/card_layout.hpp"
#include "core/ui/look_assets.hpp"

namespace loopgraph {

/// Turns a scene into a frame. It keeps each layer's layout, and so its scroll positions, until that changes.
/// Points are in logical pixels.
class Compositor {
public:
    /// The scene and the measurer must outlive it.
    Compositor(const Scene& scene, const Screen& screen, TextMeasurer& measurer, LookAssets assets);
    Compositor(const Compositor&) = delete;
    Compositor& operator=(const Compositor&) = delete;

    /// Returns whether the frame has changed.
    bool update(const TextInput& line, bool hasFocus, std::vector<Voice> voices);
    const Frame& frame() const { return frame_; }

    /// Lays the cards out anew, for a screen of that size.
    void resize(Point screen);
    void setPointer(std::optional<Point> point) { pointer_ = point; }
    bool isOverButton() const {
        return pointer_ && !cards_.empty() && cards_.back().layout.pickAt(*pointer_);
    }
    /// Scrolls the area under the pointer, or else the first that is too long, by at most a page.
    void scroll(double notches);
    /// For the card that takes a click, which may not be on the screen yet.
    std::optional<Pick> pickAt(const Card& card, Point point);
    /// How many bytes of that card's line of dialogue fit on a page.
    std::size_t pageLength(const Card& card);

private:
    struct PlacedCard {
        double captionRoom = 0;
        std::optional<CardContent> content;
        CardLayout layout;
        std::optional<Input> selected;
    };

    CardContent contentOf(const Card& card);
    std::optional<Input> hovered(const PlacedCard& card) const;
    std::optional<Input> highlighted(const PlacedCard& card) const;
    void place(std::size_t level);
    void makeRoomForCaptions();
    void draw(const CardLayout& layout, const GameTheme& theme, const std::optional<Input>& highlight);
    void drawControls(const TextInput& line, bool hasFocus);
    void listImages();
    void listNearImages();

    const Scene& scene_;
    TextMeasurer& measurer_;
    LookAssets assets_;
    Point screen_;
    bool isPixelArt_;
    std::pair<Card, std::size_t> lastPage_;  // It is asked for in every frame.
    std::vector<PlacedCard> cards_;          // One for each layer.
    std::vector<std::string> captions_;
    GameTheme captionTheme_;
    double captionMargin_ = 0;
    CardLayout captionLayout_;
    std::optional<Point> pointer_;
    std::int64_t fadeCount_ = 0;
    Frame frame_;
    Frame next_;  // Kept for its memory.
};

}  // namespace loopgraph
