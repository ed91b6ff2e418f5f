#include "editor/diagram/painting.hpp"

namespace loopgraph::geometry {
namespace {

/// The box or frame that stands for a place, if it is visible.
const DiagramNode* visibleNode(const PaintContext& context, const Place& place) {
    const DiagramNode* node = place.transition ? nullptr : context.picture.nodes().find(place);
    return node && node->shownAs->rect.overlaps(context.view) ? node->shownAs : nullptr;
}

void paintRing(const PaintContext& context, const Place& place, QColor colour, double weight,
               bool glows = false, Qt::PenStyle style = Qt::SolidLine) {
    const DiagramNode* node = visibleNode(context, place);
    if (!node) return;
    const double radius = node->isFrame ? frameRadius : node->place.isNote() ? 3 : boxRadius;
    const double width = context.atLeast(weight, weight * 0.8);
    context.outlineRounded(node->rect, radius, QPen(colour, width, style));
    if (!glows) return;
    const double glow = context.atLeast(5, 4);
    colour.setAlphaF(0.25F);
    context.outlineRounded(node->rect.grown((width + glow) / 2), radius + glow / 2 + 1, QPen(colour, glow));
}

void paintRings(const PaintContext& context, bool withSelection) {
    const Emphasis& emphasis = context.emphasis;
    const Theme& theme = context.theme;
    if (emphasis.hovered)
        paintRing(context, *emphasis.hovered, mixed(theme.accent, theme.background, 0.25F), 1.6);
    if (emphasis.related.size() <= maxDetailedArrows || withSelection) {
        for (const Place& place : emphasis.related)
            paintRing(context, place, mixed(theme.accent, theme.background, 0.4F), 1.5, true);
    }
    for (const Place& place : emphasis.path) paintRing(context, place, theme.warning, 2.2);
    if (emphasis.dropGroup)
        paintRing(context, Place::group(*emphasis.dropGroup), theme.accent, 2, true, Qt::DashLine);
    for (const Place& place : emphasis.selected) {
        if (withSelection || place.isGroup()) paintRing(context, place, theme.accent, 2.4);
    }
    for (std::size_t i = 0; i < emphasis.stack.size(); ++i) {
        const bool runs = i + 1 == emphasis.stack.size();
        paintRing(context, Place::loop(emphasis.stack[i]), theme.running, runs ? 3 : 2, runs,
                  runs ? Qt::SolidLine : Qt::DashLine);
    }
    if (emphasis.blamed) paintRing(context, *emphasis.blamed, theme.error, 2.6, true);
}

/// A disc that stays large enough to see, with `sign` painted in a square of 18 about the origin.
template <class Sign>
void paintBadge(const PaintContext& context, Point centre, const QColor& colour, Sign&& sign) {
    if (!context.dirty.holds(centre)) return;
    QPainter& painter = context.painter;
    const double size = context.atLeast(1, 0.65);
    painter.save();
    painter.translate(asQt(centre));
    painter.scale(size, size);
    painter.setPen(QPen(context.theme.background, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(), 9, 9);
    painter.setPen(context.theme.background);
    painter.setBrush(context.theme.background);
    sign();
    painter.restore();
}

void paintTextBadge(const PaintContext& context, Point centre, const QColor& colour,
                    const std::string& text) {
    paintBadge(context, centre, colour, [&] {
        context.textPainter.draw(context.painter, text, verbFont, Rect::around({}, {12, 12}), false);
    });
}

void paintBadges(const PaintContext& context) {
    const Emphasis& emphasis = context.emphasis;
    if (const DiagramNode* start = context.picture.start()) {
        paintBadge(context,
                   start->shownAs->rect.corner() +
                       (context.showsPlainNames() ? Point{1, 1} : Point{-8, -6} * (1 / context.scale)),
                   context.theme.text, [&] {
                       context.painter.drawPolygon(QPolygonF({{-2.2, -3.6}, {3.8, 0}, {-2.2, 3.6}}));
                   });
    }
    std::map<const DiagramNode*, double> taken;
    for (std::size_t i = 0; i < emphasis.stack.size(); ++i) {
        const DiagramNode* node = visibleNode(context, Place::loop(emphasis.stack[i]));
        if (!node) continue;
        const double along =
            std::min(std::exchange(taken[node], taken[node] + context.atLeast(17, 11)), node->rect.width());
        paintTextBadge(context, {node->rect.right - 1 - along, node->rect.bottom - 1}, context.theme.running,
                       std::to_string(i + 1));
    }
    std::size_t painted = 0;
    for (const auto& [place, isError] : emphasis.problems) {
        const Rect rect = context.picture.rectOf(place);
        if (!rect.overlaps(context.view)) continue;
        if (++painted > maxDetailedArrows && context.maySimplify) break;
        const Point corner = Point{rect.right, rect.top} + (place.transition ? Point{4, -1} : Point{-1, 1});
        paintTextBadge(context, corner, isError ? context.theme.error : context.theme.warning,
                       isError ? "!" : "?");
    }
}

void paintDragHandles(const PaintContext& context) {
    const Emphasis& emphasis = context.emphasis;
    if (emphasis.selected.size() <= maxDetailedBoxes) {
        for (const Place& place : emphasis.selected) {
            if (const Arrow* arrow = context.picture.arrowAt(place)) paintHandles(context, *arrow);
        }
    }
    const DiagramNode* node =
        emphasis.hovered && !emphasis.hovered->isNote() ? visibleNode(context, *emphasis.hovered) : nullptr;
    if (!node || !context.showsLabels()) return;
    const Rect& rect = node->rect;
    const Point centre = rect.centre();
    const double radius = context.atLeast(3.5, 3);
    context.painter.setPen(QPen(context.theme.accent, radius / 2.4));
    context.painter.setBrush(context.theme.background);
    for (const Point port : {Point{centre.x, rect.top},
                             {rect.right, centre.y},
                             {centre.x, rect.bottom},
                             {rect.left, centre.y}}) {
        context.painter.drawEllipse(asQt(port), radius, radius);
    }
}

}  // namespace

void paintEmphasis(const PaintContext& context, bool withSelection) {
    paintRings(context, withSelection);
    paintBadges(context);
    paintDragHandles(context);
}

}  // namespace loopgraph::geometry
