#include "core/ui/layout.hpp"

#include <algorithm>

namespace loopgraph {

void UiElement::add(const UiElement& part, Point place) {
    drawing.append(part.drawing, place);
    box.w = std::max(box.w, place.x + part.box.w);
    box.h = std::max(box.h, place.y + part.box.h);
}

UiElement inRow(const std::vector<UiElement>& parts, double gap) {
    UiElement row;
    for (const UiElement& part : parts) row.box.h = std::max(row.box.h, part.box.h);
    for (const UiElement& part : parts) {
        if (part.box.w > 0)
            row.add(part, {row.box.w > 0 ? row.box.w + gap : 0, (row.box.h - part.box.h) / 2});
    }
    return row;
}

void ScrollArea::addRows(std::vector<UiElement> elements, double gapAbove, Point gap) {
    for (auto next = elements.begin(); next != elements.end(); gapAbove = gap.y) {
        Box row = next->box;
        auto end = next + 1;
        for (; end != elements.end() && row.w + gap.x + end->box.w <= box.w; ++end)
            row = {0, 0, row.w + gap.x + end->box.w, std::max(row.h, end->box.h)};
        if (!elements_.empty()) height_ += gapAbove;
        for (double x = isCentered_ ? (box.w - row.w) / 2 : 0; next != end; ++next) {
            next->box = next->box.movedBy({x, height_ + (row.h - next->box.h) / 2});
            x += next->box.w + gap.x;
            elements_.push_back(std::move(*next));
        }
        height_ += row.h;
        width_ = std::max(width_, row.w);
    }
}

UiElement ScrollArea::merged() const {
    UiElement all;
    for (const UiElement& element : elements_) all.add(element, {element.box.x, element.box.y});
    return all;
}

void ScrollArea::reveal(const Input& input) {
    const auto button = std::ranges::find(elements_, std::optional(input), &UiElement::input);
    if (button != elements_.end())
        scrollTo(std::min(button->box.y, std::max(scroll_, button->box.bottom() - box.h)));
}

void ScrollArea::draw(DrawList& list, const std::optional<Input>& highlighted, const GameTheme& theme) const {
    DrawList content;
    forEachVisible([&](const UiElement& element, const Box& place) {
        content.append(element.input && element.input == highlighted ? element.highlighted : element.drawing,
                       {place.x, box.y + element.box.y - scroll_});
    });
    if (!overflows()) return list.append(content);
    list.append(content, {}, 1, Box{box.x - 8, box.y - 1, box.w + 16, box.h + 2});
    const double thumb = std::max(box.h * box.h / height_, std::min(24.0, box.h));
    const double top = box.y + (box.h - thumb) * scroll_ / (height_ - box.h);
    const double x = box.x + (isCentered_ ? (box.w + width_) / 2 : box.w) + 12;
    list.roundedRect({x - 2, box.y - 2, 9, box.h + 4}, 4.5, theme.button);
    list.roundedRect({x, top, 5, thumb}, 2.5, withAlpha(theme.text, 160));
}

double stackAreas(std::span<ScrollArea> areas, const Box& room, double gap) {
    std::vector<ScrollArea*> filled;
    for (ScrollArea& area : areas) {
        if (area.contentHeight() > 0) filled.push_back(&area);
    }
    std::ranges::sort(filled, {}, &ScrollArea::contentHeight);
    auto waiting = static_cast<double>(filled.size());
    double spare = room.h - gap * std::max(waiting - 1, 0.0);
    for (ScrollArea* area : filled) {
        area->box.h = std::min(area->contentHeight(), spare / waiting--);
        spare -= area->box.h;
    }
    double top = room.y;
    for (ScrollArea& area : areas) {
        area.box = {room.x, top, area.box.w, area.box.h};
        if (area.box.h > 0) top += area.box.h + gap;
    }
    return spare;
}

}  // namespace loopgraph
