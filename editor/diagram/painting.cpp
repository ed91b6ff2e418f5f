#include "editor/diagram/painting.hpp"

#include "editor/diagram/overview_painter.hpp"

namespace loopgraph::scene {
namespace {

// More than these cannot be painted in detail within a frame of the screen.
constexpr std::size_t mostBoxesInDetail = 90;
constexpr std::size_t mostArrowsInDetail = 150;

void sketchArrows(const PaintContext& context, const std::vector<StyledArrow>& arrows) {
    const Theme& theme = context.theme;
    // Far out, lines of a whole pixel would drown the boxes.
    const float faintness = float(std::clamp(0.6 - context.scale, 0.0, 0.5));
    const QColor near = mixed(theme.arrow, theme.background, faintness);
    const QColor far = mixed(theme.arrow, theme.background, 0.3F + faintness * 0.8F);
    OverviewPainter sketch(context);
    Point lastTip{infinity, 0};
    for (const auto& [arrow, highlight] : arrows) {
        const Polyline& line = arrow->course.line;
        const QColor& colour = highlight.colour ? *highlight.colour : arrow->course.inLanes ? far : near;
        sketch.arrow(line, colour, std::exchange(lastTip, line.back()) != line.back());
    }
}

void sketchBoxes(const PaintContext& context, const std::vector<const Node*>& boxes) {
    {
        const Theme::Swatch selected{mixed(context.theme.accent, context.theme.background, 0.7F),
                                     context.theme.accent};
        OverviewPainter sketch(context);
        for (const Node* box : boxes)
            sketch.box(box->rect,
                       context.emphasis.selected.contains(box->place) ? selected : context.swatchOf(*box));
    }
    if (!context.isLegible(nameType)) return;
    for (const Node* box : boxes) paintFace(context, *box);
}

/// The box or frame that stands for a place, if it is in sight.
const Node* nodeInSight(const PaintContext& context, const Place& place) {
    const Node* node = place.transition ? nullptr : context.scene.boxes().find(place);
    return node && node->shownAs->rect.overlaps(context.exposed) ? node->shownAs : nullptr;
}

void paintRing(const PaintContext& context, const Place& place, QColor colour, double weight,
               bool glows = false, Qt::PenStyle style = Qt::SolidLine) {
    const Node* node = nodeInSight(context, place);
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
    if (emphasis.related.size() <= mostArrowsInDetail || withSelection) {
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
    if (emphasis.guilty) paintRing(context, *emphasis.guilty, theme.error, 2.6, true);
}

/// A disc that stays large enough to see, with `sign` painted in a square of 18 about the origin.
template <class Sign>
void paintBadge(const PaintContext& context, Point centre, const QColor& colour, Sign&& sign) {
    if (!context.exposed.holds(centre)) return;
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
        context.lettering.draw(context.painter, text, verbType, Rect::around({}, {12, 12}), false);
    });
}

void paintBadges(const PaintContext& context) {
    const Emphasis& emphasis = context.emphasis;
    if (const Node* start = context.scene.start()) {
        paintBadge(context, start->shownAs->rect.corner() + Point{1, 1}, context.theme.text, [&] {
            context.painter.drawPolygon(QPolygonF({{-2.2, -3.6}, {3.8, 0}, {-2.2, 3.6}}));
        });
    }
    std::map<const Node*, double> taken;
    for (std::size_t i = 0; i < emphasis.stack.size(); ++i) {
        const Node* node = nodeInSight(context, Place::loop(emphasis.stack[i]));
        if (!node) continue;
        const double along =
            std::min(std::exchange(taken[node], taken[node] + context.atLeast(17, 11)), node->rect.width());
        paintTextBadge(context, {node->rect.right - 1 - along, node->rect.bottom - 1}, context.theme.running,
                       std::to_string(i + 1));
    }
    std::size_t painted = 0;
    for (const auto& [place, isError] : emphasis.problems) {
        const Rect rect = context.scene.rectOf(place);
        if (!rect.overlaps(context.exposed)) continue;
        if (++painted > mostArrowsInDetail && context.maySketch) break;
        const Point corner = Point{rect.right, rect.top} + (place.transition ? Point{4, -1} : Point{-1, 1});
        paintTextBadge(context, corner, isError ? context.theme.error : context.theme.warning,
                       isError ? "!" : "?");
    }
}

void paintGrips(const PaintContext& context) {
    const Emphasis& emphasis = context.emphasis;
    if (emphasis.selected.size() <= mostBoxesInDetail) {
        for (const Place& place : emphasis.selected) {
            if (const Arrow* arrow = context.scene.arrowAt(place)) paintHandles(context, *arrow);
        }
    }
    const Node* node =
        emphasis.hovered && !emphasis.hovered->isNote() ? nodeInSight(context, *emphasis.hovered) : nullptr;
    if (!node || !context.isLegible(nameType)) return;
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

/// The arrows in sight, in the layers in which they are painted.
struct Layers {
    explicit Layers(const PaintContext& context) {
        const Emphasis& e = context.emphasis;
        const bool isAnyLit = !e.selected.empty() || e.hovered || !e.fired.empty() || !e.related.empty() ||
                              !e.shadowed.empty() || !e.path.empty() || e.guilty;
        const bool withLabels = context.isLegible(labelType);
        for (auto* layer : {&inLanes, &plain}) layer->reserve(context.scene.arrows().size());
        for (const Arrow* arrow : context.scene.arrows()) {
            if (!arrow->bounds.overlaps(context.exposed)) continue;
            const bool hasLabel = withLabels && arrow->course.label.overlaps(context.exposed);
            if (withLabels && !hasLabel && !crosses(arrow->course.line, context.exposed)) continue;
            const StyledArrow styled{arrow, isAnyLit ? highlightOf(arrow->place(), context) : Highlight{}};
            (styled.highlight.colour ? lit : arrow->course.inLanes ? inLanes : plain).push_back(styled);
            if (hasLabel) labelled.push_back(styled);
        }
    }

    std::vector<StyledArrow> inLanes;
    std::vector<StyledArrow> plain;
    std::vector<StyledArrow> lit;
    std::vector<StyledArrow> labelled;
};

void paintFrames(PaintContext& context, bool roughly) {
    for (const Node* frame : context.scene.boxes().frames()) {
        if (frame->rect.overlaps(context.exposed)) context.frames.push_back(frame);
    }
    if (roughly) {
        OverviewPainter sketch(context);
        for (const Node* frame : context.frames) sketch.box(frame->rect, context.swatchOf(*frame));
    } else {
        for (const Node* frame : context.frames) paintFrame(context, *frame);
    }
}

std::vector<const Node*> boxesInSight(const PaintContext& context) {
    std::vector<const Node*> boxes;
    context.scene.boxes().forEach([&](const Node& node) {
        if (node.rect.overlaps(context.exposed) && !node.isFrame && node.isShown()) boxes.push_back(&node);
    });
    return boxes;
}

}  // namespace

void paintPicture(PaintContext& context) {
    const std::vector<const Node*> boxes = boxesInSight(context);
    const Layers layers(context);
    const bool isFarOut = context.maySketch && context.scale < 0.95;
    const bool roughly =
        isFarOut && (boxes.size() > mostBoxesInDetail || layers.plain.size() > 2 * mostArrowsInDetail);
    const auto paintLayer = [&](const std::vector<StyledArrow>& arrows, bool asSketch) {
        asSketch&& context.maySketch ? sketchArrows(context, arrows) : paintArrows(context, arrows);
    };
    paintFrames(context, roughly);
    paintLayer(layers.inLanes, roughly || context.scene.arrows().size() > 2 * mostArrowsInDetail);
    paintLayer(layers.plain, roughly);
    paintLayer(layers.lit, layers.lit.size() > mostArrowsInDetail / 3 &&
                               context.scene.arrows().size() > mostArrowsInDetail);
    for (const Node* frame : context.frames) {
        if (frame->solid.overlaps(context.exposed) && context.isLegible(nameType)) paintFace(context, *frame);
    }
    if (roughly) {
        sketchBoxes(context, boxes);
    } else {
        for (const Node* box : boxes) paintBox(context, *box);
    }
    for (const StyledArrow& styled : layers.labelled) paintLabel(context, styled);
    paintRings(context, !roughly);
    paintBadges(context);
    paintGrips(context);
}

void paintOverview(PaintContext& context) {
    paintFrames(context, true);
    OverviewPainter sketch(context);
    for (const Node* box : boxesInSight(context)) sketch.box(box->rect, context.swatchOf(*box));
}

}  // namespace loopgraph::scene
