#include "player/render/text_cache.hpp"

#include <algorithm>
#include <utility>

namespace loopgraph {

std::pair<const AtlasRegion*, QPoint> TextCache::place(const DrawList::Text& text, QPointF anchor,
                                                       QSize screen, double zoom) {
    constexpr double maxSize = 2000;
    if (anchor.manhattanLength() > 1e7) return {};
    TextStyle style = text.style;
    style.size = std::min(style.size * zoom, maxSize);
    style.width *= zoom;
    CachedText& cached =
        texts_
            .try_emplace({std::string(text.letters), style.size, style.width, style.lineHeight, style.align,
                          style.bold, qRgb(style.color.red, style.color.green, style.color.blue),
                          style.font ? style.font->hash() : 0, style.smooth},
                         text.letters, style)
            .first->second;
    cached.isUsed = true;

    const double overhang = style.size / 3;
    const QRect bounds = (cached.layout.bounds() + QMarginsF(1, 1, 1, 1) * overhang).toAlignedRect();
    const QPoint origin = anchor.toPoint();
    const QRect seen = bounds & QRect(-origin, screen);
    if (seen.isEmpty()) return {};
    // A text that fits is painted once, wherever it moves. Of a larger one, only what can be seen is.
    const QSize size = bounds.size().boundedTo(screen);
    const QPoint corner(std::min(seen.x(), bounds.right() + 1 - size.width()),
                        std::min(seen.y(), bounds.bottom() + 1 - size.height()));
    AtlasRegion& region = cached.regions[{corner.x(), corner.y()}];
    if (region.pixels.size() != size) region = atlas_.add(cached.layout.paint({corner, size}, style.color));
    return {&region, origin + corner};
}

void TextCache::forgetUnused() {
    for (auto entry = texts_.begin(); entry != texts_.end();) {
        // Those of a large text that scrolls are of no use again.
        if (entry->second.regions.size() > 1) entry->second.regions.clear();
        entry = std::exchange(entry->second.isUsed, false) ? std::next(entry) : texts_.erase(entry);
    }
}

}  // namespace loopgraph
