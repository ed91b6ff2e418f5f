#include "editor/preview/area_marks.hpp"

#include <algorithm>
#include <array>

#include <QPainter>

#include "editor/panels/panel_style.hpp"

namespace loopgraph {
namespace {

// A light line on a dark one shows on any picture.
constexpr QColor markShade(0, 0, 0, 170);

/// An area may lie far off the screen, past what an `int` holds.
QRect outlineOf(const AreaMark& mark, const QRect& screen) {
    return (mark.box & QRectF(screen.adjusted(-8, -8, 8, 8))).toRect().adjusted(0, 0, -1, -1);
}

void paintAreaOutline(QPainter& painter, const QRect& outline, bool isSelected, const QPalette& palette) {
    const QColor accent = colourOf(Tone::Accent, palette);
    painter.setBrush(isSelected ? colourOf(Tone::Chosen, palette) : Qt::transparent);
    painter.setPen(QPen(isSelected ? accent : markShade, 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(outline);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Qt::white, 1, isSelected ? Qt::SolidLine : Qt::DashLine));
    painter.drawRect(outline);
    if (!isSelected) return;
    painter.setPen(accent);
    painter.setBrush(Qt::white);
    for (const int x : {outline.left(), outline.right() + 1}) {
        for (const int y : {outline.top(), outline.bottom() + 1}) painter.drawRect(x - 3, y - 3, 6, 6);
    }
}

}  // namespace

std::vector<QRect> placeAreaNames(const std::vector<AreaMark>& marks, const QRect& screen,
                                  const QFontMetrics& metrics) {
    std::vector<QRect> tags;
    for (const AreaMark& mark : marks) {
        const QRect outline = outlineOf(mark, screen);
        const int width = std::min(metrics.horizontalAdvance(mark.name) + 10,
                                   std::max(outline.width(), screen.width() / 3));
        const int height = metrics.height();
        const int left = std::max(screen.left(), std::min(outline.left() - 1, screen.right() + 1 - width));
        const QRect inside(left, std::max(outline.top(), screen.top()) + 2, width, height);
        const std::array spots{QRect(left, outline.top() - height - 4, width, height),
                               QRect(left, outline.bottom() + 6, width, height), inside};
        const auto clear = std::ranges::find_if(spots, [&](const QRect& spot) {
            return screen.contains(spot) &&
                   std::ranges::none_of(tags, [&](const QRect& tag) { return tag.intersects(spot); });
        });
        tags.push_back(clear == spots.end() ? inside : *clear);
    }
    return tags;
}

void paintAreaMarks(QPainter& painter, std::vector<AreaMark> marks, const QRect& screen,
                    const QPalette& palette) {
    std::erase_if(marks, [&](const AreaMark& mark) { return !mark.box.intersects(screen); });
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const AreaMark& mark : marks)
        paintAreaOutline(painter, outlineOf(mark, screen), mark.isSelected, palette);
    const std::vector<QRect> tags = placeAreaNames(marks, screen, painter.fontMetrics());
    for (std::size_t i = 0; i < marks.size(); ++i) {
        painter.fillRect(tags[i], marks[i].isSelected ? colourOf(Tone::Accent, palette) : markShade);
        drawElidedText(painter, tags[i].adjusted(4, 0, -2, 0), marks[i].name, Qt::white);
    }
}

}  // namespace loopgraph
