#pragma once

#include <map>
#include <unordered_map>

#include <QFont>
#include <QGlyphRun>
#include <QPainter>

#include "editor/diagram/emphasis.hpp"
#include "editor/diagram/theme.hpp"
#include "editor/tools/geometry/diagram_geometry.hpp"

namespace loopgraph::scene {

inline QPointF asQt(Point point) {
    return {point.x, point.y};
}
inline QRectF asQt(const Rect& rect) {
    return rect.isNull() ? QRectF() : QRectF(rect.left, rect.top, rect.width(), rect.height());
}

/// `share` of the way from one colour to the other.
QColor mixed(const QColor& from, const QColor& to, float share);

/// Draws lines of text, and remembers their shapes, as shaping is most of the work.
class Lettering {
public:
    /// Centres the line in `room`, or with `flushLeft` begins at its left. A line too wide is condensed.
    void draw(QPainter& painter, const std::string& line, const Type& type, const Rect& room, bool flushLeft);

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

    Typeface& typefaceOf(const Type& type);

    std::map<std::pair<double, bool>, Typeface> typefaces_;
};

/// What every part of one painting needs.
struct PaintContext {
    QPainter& painter;
    const Theme& theme;
    const Emphasis& emphasis;
    const DiagramGeometry& scene;
    Lettering& lettering;
    Rect exposed;
    double scale;
    bool maySketch = true;
    std::vector<const Node*> frames;  ///< Those in sight, outer ones first.

    /// So many units, or more if they would be fewer than so many pixels.
    double atLeast(double units, double pixels) const { return std::max(units, pixels / scale); }
    bool isLegible(const Type& type) const { return type.size * scale >= 4.5; }
    QColor fillOfFrame(const Node& frame) const;
    QColor groundAt(Point point) const;
    Theme::Swatch swatchOf(const Node& box) const;

    void write(const std::string& line, const Type& type, const Rect& room, const QColor& colour,
               bool flushLeft = false) const;
    void write(const Text& text, const Type& type, const Rect& room, const QColor& colour,
               bool flushLeft = false) const;
    /// Paints the background and the frames again.
    void erase(const Rect& rect) const;
    void fillRounded(const Rect& rect, double radius, const QColor& colour) const;
    void outlineRounded(const Rect& rect, double radius, const QPen& pen) const;
};

/// How a transition stands out.
struct Highlight {
    /// The weight of those whose owner is selected.
    static constexpr double ofOwner = 1.25;

    std::optional<QColor> colour;
    double weight = 1;
    bool isShadowed = false;
};

Highlight highlightOf(const Place& transition, const PaintContext& context);

}  // namespace loopgraph::scene
