#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/runtime/input.hpp"
#include "core/ui/game_theme.hpp"
#include "loopgraph/drawing.hpp"

namespace loopgraph {

/// A text, a key cap, a button, or several of them, drawn from its own top left corner.
struct UiElement {
    Box box;
    DrawList drawing{};
    std::optional<Input> input{};  ///< What a click on it gives.
    std::string label{};
    DrawList highlighted{};      ///< How it looks while it is selected or under the pointer.
    std::optional<Box> track{};  ///< Of a slider.

    /// Draws `part` at that place, and grows to hold it.
    void add(const UiElement& part, Point place);
};

/// What lies under the pointer.
struct Pick {
    Input input;
    std::optional<double> level{};  ///< On a slider's track, the value there.
};

/// Side by side, centred vertically, as one element.
UiElement inRow(const std::vector<UiElement>& parts, double gap);

/// Elements in rows from the top down, in a box that scrolls if they do not fit it.
class ScrollArea {
public:
    ScrollArea(double width, bool isCentered) : box{0, 0, width, 0}, isCentered_(isCentered) {}

    Box box;

    /// Wraps the elements into as many rows as they need.
    void addRows(std::vector<UiElement> elements, double gapAbove, Point gap);
    void add(UiElement element, double gapAbove) { addRows({std::move(element)}, gapAbove, {}); }
    UiElement merged() const;

    double contentWidth() const { return width_; }
    double contentHeight() const { return height_; }
    bool overflows() const { return height_ > box.h + 0.5; }
    double scroll() const { return scroll_; }
    void scrollTo(double offset) { scroll_ = std::max(0.0, std::min(offset, height_ - box.h)); }
    /// Scrolls as little as shows the whole of that button.
    void reveal(const Input& input);

    /// Calls `visit` with each element that is in sight, and the part of the area that it takes up.
    template <class Visit>
    void forEachVisible(Visit&& visit) const {
        for (const UiElement& element : elements_) {
            const double top = std::max(element.box.y - scroll_, 0.0);
            const double bottom = std::min(element.box.bottom() - scroll_, box.h);
            if (top < bottom)
                visit(element, Box{box.x + element.box.x, box.y + top, element.box.w, bottom - top});
        }
    }
    void draw(DrawList& list, const std::optional<Input>& highlighted, const GameTheme& theme) const;

private:
    bool isCentered_;
    std::vector<UiElement> elements_;
    double width_ = 0;
    double height_ = 0;
    double scroll_ = 0;
};

/// Places the areas from the top of `room` down, with a gap between those that hold anything. If they do not
/// all fit, the longest share what the others leave. Returns the height that is left over.
double stackAreas(std::span<ScrollArea> areas, const Box& room, double gap);

}  // namespace loopgraph
