#include "player/web/host/page_drawing.hpp"

#include <algorithm>
#include <utility>

#include "core/media/text_metrics.hpp"
#include "core/model/text.hpp"
#include "player/web/host/page.hpp"
#include "player/web/host/page_platform.hpp"

namespace loopgraph::page {
namespace {

class DefaultFont final : public Font {
public:
    explicit DefaultFont(bool isBold) : isBold_(isBold) {}

    std::string_view path() const override { return ""; }
    std::string_view bytes() const override { return ""; }
    std::uint64_t hash() const override { return isBold_ ? 1 : 0; }
    double widthOf(std::string_view line) const override { return textWidth(line, isBold_); }

private:
    bool isBold_;
};

TextStyle withAFont(TextStyle style) {
    static const DefaultFont medium(false);
    static const DefaultFont bold(true);
    if (!style.font) style.font = style.bold ? &bold : &medium;
    return style;
}

std::uint32_t packed(Color color) {
    return std::uint32_t{color.red} << 24U | color.green << 16U | color.blue << 8U | color.alpha;
}

void drawText(const DrawList::Item& item, const DrawList::Text& text) {
    using enum TextStyle::Align;
    const TextStyle& style = text.style;
    if (!(style.size > 0)) return;
    const double share = style.align == Left ? 0 : style.align == Center ? 0.5 : 1;
    const double x = item.x + share * std::max(style.width, 0.0);
    const double step = std::max(style.lineHeight, 0.0) * style.size;
    const std::string font = style.font ? plainPath(style.font->path()) : "";
    const std::string wrapped = wrapText(text.letters, withAFont(style));
    // Where the desktop's player has it.
    double baseline = item.y + step / 2 + 0.375 * style.size;
    for (std::string_view rest = wrapped; !rest.empty(); baseline += step) {
        drawLine(takeLine(rest), x, baseline, share, font, style.size, style.bold, style.smooth,
                 packed(Color{style.color.red, style.color.green, style.color.blue, item.color.alpha}));
    }
}

void drawItem(const DrawList& list, const DrawList::Item& item) {
    const std::uint32_t color = packed(item.color);
    switch (item.kind) {
        using enum DrawList::Item::Kind;
        case Rect: return drawRect(item.x, item.y, item.w, item.h, item.angle, item.radius, color);
        case Ellipse: return drawEllipse(item.x, item.y, item.w, item.h, item.angle, color);
        case Gradient: return drawGradient(item.x, item.y, item.w, item.h, color, packed(item.bottomColor));
        case Image:
            return drawImage(item.x, item.y, item.w, item.h, item.angle, color, static_cast<int>(item.index),
                             item.source.x, item.source.y, item.source.w, item.source.h,
                             (item.flipX ? 1 : 0) | (item.flipY ? 2 : 0) | (item.flipDiagonal ? 4 : 0) |
                                 (item.smooth ? 8 : 0));
        case Text: return drawText(item, list.textOf(item));
        case Clip: return clip(item.x, item.y, item.w, item.h);
        case EndClip: return endClip();
    }
}

}  // namespace

Point PageTextMeasurer::measure(std::string_view text, const TextStyle& style) {
    return measureText(text, withAFont(style));
}

void drawOnPage(const DrawList& list) {
    Blend blend = Blend::Normal;
    for (const DrawList::Item& item : list.items()) {
        if (std::exchange(blend, item.blend) != item.blend) setAdditive(blend == Blend::Add);
        drawItem(list, item);
    }
}

}  // namespace loopgraph::page
