#include "player/render/lettering.hpp"

#include <cmath>

#include <QImage>
#include <QPainter>

#include "player/paint/parts.hpp"

namespace loopgraph {
namespace {

/// Laying out more would stall the game.
constexpr std::size_t mostBytes = 20'000;
constexpr double largestSize = 2000;
constexpr double farthest = 1e7;
constexpr double leading = 1.25;

double shareLeftOver(TextStyle::Align align) {
    return align == TextStyle::Align::Left ? 0 : align == TextStyle::Align::Center ? 0.5 : 1;
}

}  // namespace

Lettering::Placed Lettering::place(const DrawList::Text& text, QPointF anchor, QSize screen, double zoom) {
    if (anchor.manhattanLength() > farthest) return {};
    const TextStyle& style = text.style;
    const Key key(text.letters.substr(0, mostBytes), std::min(style.size * zoom, largestSize),
                  std::clamp(style.width * zoom, 0.0, farthest), style.align, style.bold);
    const auto [found, isNew] = entries_.try_emplace(key);
    Entry& entry = found->second;
    if (isNew) layOut(entry, key);
    entry.isUsed = true;

    const QPoint origin = anchor.toPoint();
    const QRect seen = entry.bounds & QRect(-origin, screen);
    if (seen.isEmpty()) return {};
    // A text that fits is painted once, wherever it moves. Of a larger one, only what can be seen is.
    const QSize size = entry.bounds.size().boundedTo(screen);
    const QPoint corner(std::min(seen.x(), entry.bounds.right() + 1 - size.width()),
                        std::min(seen.y(), entry.bounds.bottom() + 1 - size.height()));
    Patch& patch = entry.patches[{corner.x(), corner.y()}];
    if (patch.pixels.size() != size) patch = atlas_.add(paint(entry, {corner, size}));
    return {&patch, origin + corner};
}

void Lettering::layOut(Entry& entry, const Key& key) {
    const auto& [letters, size, width, align, bold] = key;
    // Fonts come in whole sizes, and lines must break alike at every scale.
    const int fontSize = std::max(static_cast<int>(std::lround(size)), 1);
    entry.scale = std::max(size, 0.01) / fontSize;
    const double room = width / entry.scale;

    QTextLayout& layout = entry.layout;
    layout.setText(QString::fromStdString(letters).replace('\n', QChar::LineSeparator));
    layout.setFont(paint::font(fontSize, bold ? QFont::Bold : QFont::Medium));
    layout.setCacheEnabled(true);
    QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
    option.setWrapMode(room > 0 ? QTextOption::WrapAtWordBoundaryOrAnywhere : QTextOption::ManualWrap);
    option.setUseDesignMetrics(true);
    layout.setTextOption(option);

    QRectF all;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(room > 0 ? room : farthest);
        const double top = line.lineNumber() * leading * fontSize;
        // Every line has its baseline in the same place, whatever fonts its letters come from.
        line.setPosition(
            {(room - line.naturalTextWidth()) * shareLeftOver(align), top + fontSize - line.ascent()});
        all |= line.naturalTextRect();
        if (top > farthest) break;
    }
    layout.endLayout();

    const double overhang = fontSize / 4.0;
    all.adjust(-overhang, -overhang, overhang, overhang);
    entry.bounds = QRectF(all.topLeft() * entry.scale, all.size() * entry.scale).toAlignedRect();
}

QImage Lettering::paint(const Entry& entry, QRect part) {
    QImage image(part.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setPen(Qt::white);
    painter.translate(-part.topLeft());
    painter.scale(entry.scale, entry.scale);
    entry.layout.draw(&painter, {}, {}, painter.transform().inverted().mapRect(QRectF(image.rect())));
    return image;
}

void Lettering::forgetUnused() {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        // Those of a large text that scrolls are of no use again.
        if (entry->second.patches.size() > 1) entry->second.patches.clear();
        entry = std::exchange(entry->second.isUsed, false) ? std::next(entry) : entries_.erase(entry);
    }
}

}  // namespace loopgraph
