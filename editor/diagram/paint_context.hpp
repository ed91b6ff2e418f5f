#pragma once

#include <map>
#include <unordered_map>

#include <QFont>
#include <QGlyphRun>
#include <QPainter>

#include "editor/diagram/diagram.hpp"
#include "editor/diagram/emphasis.hpp"
#include "editor/diagram/theme.hpp"
#include "editor/tools/geometry/diagram_geometry.hpp"

namespace loopgraph::geometry {

inline QPointF asQt(Point point) {
    return {point.x, point.y};
}
inline QRectF asQt(const Rect& rect) {
    return rect.isNull() ? QRectF() : QRectF(rect.left, rect.top, rect.width(), rect.height());
}

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, float share);

/// Draws lines of text, and remembers their shapes, as shaping is most of the work.
class TextPainter {
public:
    /// Centres the line in `room`, or with `flushLeft` begins at its left. A line too wide is condensed.
    void draw(QPainter& painter, const std::string& line, const FontSpec& type, const Rect& room,
              bool flushLeft);

private:
    struct Shaped {
        QList<QGlyphRun> glyphs;
        double width;
        double baseline;
    };
    struct Typeface {
        QFont font;
        double capHeight;
        std::unordered_map<std::string, Shaped> lines;
    };

    Typeface& typefaceOf(const FontSpec& type);

    std::map<std::tuple<double, bool, bool>, Typeface> typefaces_;
};

/// What every part of one painting needs.
struct PaintContext {
    QPainter& painter;
    const Theme& theme;
    const Emphasis& emphasis;
    const DiagramGeometry& picture;
    TextPainter& textPainter;
    const ImageLookup& images;
    Rect view;   ///< All that is in view, which sets the level of detail.
    Rect dirty;  ///< What lies outside this part of it need not be painted.
    double scale;
    bool maySimplify = true;
    std::vector<const DiagramNode*> frames;  ///< The visible ones, outer ones first.

    /// So many units, or more if they would be fewer than so many pixels.
    double atLeast(double units, double pixels) const { return std::max(units, pixels / scale); }
    // Zooming out drops the rules first, then the labels. Names are enlarged to stay legible.
    bool showsRules() const { return showsPlainNames() && !emphasis.hidesConditions; }
    bool showsLabels() const { return scale >= 0.4 || !maySimplify; }
    bool showsPlainNames() const { return scale >= 0.55 || !maySimplify; }
    QColor outlineOfFrame(const DiagramNode& frame) const;
    QColor fillOfFrame(const DiagramNode& frame) const;
    QColor backgroundAt(Point point) const;
    Theme::Swatch swatchOf(const DiagramNode& box) const;

    void write(const std::string& line, const FontSpec& type, const Rect& room, const QColor& colour,
               bool flushLeft = false) const;
    void write(const WrappedText& text, const FontSpec& type, const Rect& room, const QColor& colour,
               bool flushLeft = false) const;
    /// Paints the background and the frames again.
    void erase(const Rect& rect) const;
    void fillRounded(const Rect& rect, double radius, const QColor& colour) const;
    void outlineRounded(const Rect& rect, double radius, const QPen& pen) const;
};

/// How a transition is highlighted.
struct Highlight {
    /// The weight of those whose owner is selected.
    static constexpr double ofOwner = 1.25;

    std::optional<QColor> colour;
    double weight = 1;
    bool isShadowed = false;
};

Highlight highlightOf(const Place& transition, const PaintContext& context);

}  // namespace loopgraph::geometry
