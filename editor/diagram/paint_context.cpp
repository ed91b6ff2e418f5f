#include "editor/diagram/paint_context.hpp"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QTextLayout>

namespace loopgraph::geometry {

QColor mixed(const QColor& from, const QColor& to, float share) {
    const auto mix = [&](float a, float b) { return a + (b - a) * share; };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

TextPainter::Typeface& TextPainter::typefaceOf(const FontSpec& type) {
    const auto [known, isNew] = typefaces_.try_emplace({type.size, type.bold, type.italic});
    Typeface& typeface = known->second;
    if (isNew) {
        typeface.font.setFamilies({QStringLiteral("Inter"), typeface.font.family()});
        typeface.font.setPixelSize(int(type.size));
        typeface.font.setWeight(type.bold ? QFont::DemiBold : QFont::Normal);
        typeface.font.setItalic(type.italic);
        typeface.font.setHintingPreference(QFont::PreferNoHinting);
        typeface.font.setStyleStrategy(QFont::NoSubpixelAntialias);
        typeface.capHeight = QFontMetricsF(typeface.font).capHeight();
    }
    return typeface;
}

void TextPainter::draw(QPainter& painter, const std::string& line, const FontSpec& type, const Rect& room,
                       bool flushLeft) {
    constexpr std::size_t maxCached = 5000;
    if (line.empty()) return;
    Typeface& typeface = typefaceOf(type);
    if (typeface.lines.size() > maxCached) typeface.lines.clear();
    const auto [known, isNew] = typeface.lines.try_emplace(line);
    Shaped& shaped = known->second;
    if (isNew) {
        QTextLayout layout(QString::fromStdString(line), typeface.font);
        QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
        option.setUseDesignMetrics(true);
        layout.setTextOption(option);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        const QTextLine only = layout.createLine();
        layout.endLayout();
        shaped = {only.glyphRuns(), only.horizontalAdvance(), only.ascent()};
    }

    const double width = std::min(shaped.width, room.width() + 2);
    QPointF origin(flushLeft ? room.left : room.centre().x - width / 2,
                   room.centre().y + typeface.capHeight / 2);
    const bool isCondensed = width < shaped.width;
    if (isCondensed) {
        painter.save();
        painter.translate(std::exchange(origin, {}));
        // In a few steps, as each new scale is a new set of glyphs to render.
        painter.scale(std::floor(width / shaped.width * 25) / 25, 1);
    }
    if (painter.paintEngine()->type() == QPaintEngine::Raster) {
        for (const QGlyphRun& run : shaped.glyphs)
            painter.drawGlyphRun(origin - QPointF(0, shaped.baseline), run);
    } else {
        // In a document, text stays text.
        painter.setFont(typeface.font);
        painter.drawText(origin, QString::fromStdString(line));
    }
    if (isCondensed) painter.restore();
}

QColor PaintContext::outlineOfFrame(const DiagramNode& frame) const {
    if (frame.colour != FrameColour::Grey) return theme.colourOf(frame.colour);
    return frame.isFrame ? theme.frame.outline : theme.arrow;
}

QColor PaintContext::fillOfFrame(const DiagramNode& frame) const {
    if (frame.colour != FrameColour::Grey)
        return mixed(theme.background, theme.colourOf(frame.colour), 0.13F);
    return frame.depth % 2 == 0 ? theme.frame.fill : mixed(theme.frame.fill, theme.frame.outline, 0.16F);
}

QColor PaintContext::backgroundAt(Point point) const {
    const auto inner = std::find_if(frames.rbegin(), frames.rend(),
                                    [&](const DiagramNode* frame) { return frame->rect.holds(point); });
    return inner == frames.rend() ? theme.background : fillOfFrame(**inner);
}

Theme::Swatch PaintContext::swatchOf(const DiagramNode& box) const {
    if (box.place.isNote()) return theme.note;
    if (box.place.isLoop()) return {theme.fillOf(box.kind), theme.outlineOf(box.kind)};
    return {fillOfFrame(box), outlineOfFrame(box)};
}

void PaintContext::write(const std::string& line, const FontSpec& type, const Rect& room,
                         const QColor& colour, bool flushLeft) const {
    painter.setPen(colour);
    textPainter.draw(painter, line, type, room, flushLeft);
}

void PaintContext::write(const WrappedText& text, const FontSpec& type, const Rect& room,
                         const QColor& colour, bool flushLeft) const {
    const double height = type.lineHeight * double(text.lines.size());
    Rect row = Rect::at({room.left, room.centre().y - height / 2}, {room.width(), type.lineHeight});
    for (const std::string& line : text.lines) {
        write(line, type, row, colour, flushLeft);
        row = row.moved({0, type.lineHeight});
    }
}

void PaintContext::erase(const Rect& rect) const {
    const auto inner = std::find_if(frames.rbegin(), frames.rend(),
                                    [&](const DiagramNode* frame) { return frame->rect.holds(rect); });
    painter.fillRect(asQt(rect), inner == frames.rend() ? theme.background : fillOfFrame(**inner));
    for (auto frame = inner.base(); frame != frames.end(); ++frame) {
        if ((*frame)->rect.overlaps(rect))
            painter.fillRect(asQt(rect) & asQt((*frame)->rect), fillOfFrame(**frame));
    }
}

void PaintContext::fillRounded(const Rect& rect, double radius, const QColor& colour) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(asQt(rect), radius, radius);
}

void PaintContext::outlineRounded(const Rect& rect, double radius, const QPen& pen) const {
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(asQt(rect), radius, radius);
}

Highlight highlightOf(const Place& transition, const PaintContext& context) {
    const Emphasis& emphasis = context.emphasis;
    const Theme& theme = context.theme;
    const bool isShadowed = emphasis.shadowed.contains(transition);
    if (emphasis.blamed == transition) return {theme.error, 2.1};
    if (emphasis.fired.contains(transition)) return {theme.running, 1.9};
    if (emphasis.selected.contains(transition)) return {theme.accent, 1.7, isShadowed};
    if (std::ranges::find(emphasis.path, transition) != emphasis.path.end()) return {theme.warning, 1.6};
    if (emphasis.hovered == transition) return {theme.accent, 1.35, isShadowed};
    if (emphasis.writers.contains(transition)) return {theme.warning, 1.6};
    if (emphasis.readers.contains(transition)) return {theme.accent, 1.6};
    if (isShadowed) return {.isShadowed = true};
    if (emphasis.selected.contains(transition.owner())) return {theme.accent, Highlight::ofOwner};
    if (emphasis.incoming.contains(transition)) return {theme.incoming, Highlight::ofOwner};
    if (emphasis.related.contains(transition)) return {mixed(theme.accent, theme.background, 0.2F), 1.15};
    return {};
}

}  // namespace loopgraph::geometry
