#include "core/ui/dialogue_box.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr double boxPadding = 30;
constexpr double faceSide = 148;
constexpr double faceMargin = 16;
/// How far the speaker's name stands out above the box.
constexpr double plateRise = 22;

}  // namespace

void drawPicture(DrawList& list, const Sprite& sprite, const Box& box, const CardContent& content) {
    Sprite shown = sprite;
    shown.smooth = !content.isPixelArt;
    list.image(shown, box);
}

DialogueBox::DialogueBox(const Widgets& widgets, const CardContent& content, const Box& screen, double scale)
    : widgets_(widgets),
      content_(content),
      line_(content.card.line.value()),
      screen_(screen),
      scale_(scale),
      position_(content.card.theme.position.value_or(TextPosition::Bottom)) {
    const double width =
        isAtSide() ? std::clamp(screen.w * 0.44, 520.0, 640.0) : std::min(screen.w - 56, 1160.0);
    const double rows = isAtSide() ? 7 : width < 1000 ? 4 : 3;
    const double height = rows * GameTheme::textSize * GameTheme::proseLineHeight;
    const double left = hasFace() ? faceMargin + faceSide + 24 : boxPadding + 4;
    size_ = {width, height + 2 * boxPadding};
    text_ = {left, boxPadding + 2, width - left - boxPadding - 16, height};
    style_ = {GameTheme::textSize,       widgets.theme.text, TextStyle::Align::Left, text_.w, false,
              GameTheme::proseLineHeight};
}

bool DialogueBox::hasFace() const {
    return content_.portrait && content_.portrait.height < content_.portrait.width * 1.2;
}

std::size_t DialogueBox::pageLength() const {
    return widgets_.pageLength(line_.text, style_, text_.h);
}

Point DialogueBox::portraitSize(Point room) const {
    const Image& image = content_.portrait;
    double zoom = std::min(room.x / image.width, room.y / image.height);
    if (content_.isPixelArt && zoom * scale_ >= 1) zoom = std::floor(zoom * scale_) / scale_;
    return {image.width * zoom, image.height * zoom};
}

Box DialogueBox::addTo(CardLayout& layout, const Box& room) const {
    Box box{room.center().x - size_.x / 2, room.bottom() - size_.y, size_.x, size_.y};
    if (position_ == TextPosition::Left) box.x = room.x;
    if (position_ == TextPosition::Right) box.x = room.right() - box.w;
    if (position_ == TextPosition::Top) box.y = room.y + plateRise;
    if (position_ == TextPosition::Center) box.y = room.center().y - box.h * 0.75;
    const bool isLow = position_ != TextPosition::Top && position_ != TextPosition::Center;
    Box free = isLow ? Box{box.x, room.y, box.w, box.y - plateRise - 14 - room.y}
                     : Box{box.x, box.bottom() + 18, box.w, room.bottom() - box.bottom() - 18};

    DrawList& list = layout.background;
    if (content_.portrait && !hasFace()) free = addFigure(list, box, free);
    widgets_.drawPanel(list, box, widgets_.theme.corners * 1.6, widgets_.theme.panel);
    if (hasFace()) {
        const Point size = portraitSize({faceSide, faceSide});
        const Point corner{box.x + faceMargin + (faceSide - size.x) / 2, box.center().y - size.y / 2};
        drawPicture(list, {content_.portrait}, {corner.x, corner.y, size.x, size.y}, content_);
    }
    if (!line_.who.empty())
        list.append(widgets_.namePlate(line_.who, text_.w).drawing, {box.x + text_.x - 6, box.y - plateRise});
    const Card& card = content_.card;
    if (card.hasMore || (card.menu.empty() && card.buttons.empty()))
        list.append(widgets_.moreArrow().drawing, {box.right() - 40, box.bottom() - 30});

    ScrollArea& area = layout.areas.emplace_back(text_.w, false);
    area.add(widgets_.paragraph(trimmed(line_.text), style_), 0);
    area.box = text_.movedBy({box.x, box.y});
    return free;
}

/// It stands on the foot of the screen or on the box, where a cut-off figure has no visible edge.
Box DialogueBox::addFigure(DrawList& list, const Box& box, Box free) const {
    const double foot = position_ == TextPosition::Center ? box.y : screen_.h;
    const double head = position_ == TextPosition::Top ? box.bottom() + 12 : screen_.h * 0.12;
    const Point size = portraitSize({screen_.w * 0.38, foot - head});
    double x = box.x + 20;
    if (isAtSide()) {
        const double beside = screen_.w - box.w;
        x = (position_ == TextPosition::Left ? box.w : 0) + (beside - size.x) / 2;
    } else if (position_ != TextPosition::Center) {
        free = {x + size.x, free.y, free.right() - x - size.x, free.h};
    }
    drawPicture(list, {content_.portrait}, {x, foot - size.y, size.x, size.y}, content_);
    return free;
}

}  // namespace loopgraph
