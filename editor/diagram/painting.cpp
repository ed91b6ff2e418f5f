#include "editor/diagram/painting.hpp"

#include "editor/diagram/sketch.hpp"

namespace loopgraph::scene {
namespace {

// More than these cannot be painted in detail within a frame of the screen.
constexpr std::size_t mostBoxesInDetail = 90;
constexpr std::size_t mostArrowsInDetail = 150;

void sketchArrows(const Easel& easel, const std::vector<StyledArrow>& arrows) {
    const Theme& theme = easel.theme;
    // Far out, lines of a whole pixel would drown the boxes.
    const float faintness = float(std::clamp(0.6 - easel.scale, 0.0, 0.5));
    const QColor near = mixed(theme.arrow, theme.background, faintness);
    const QColor far = mixed(theme.arrow, theme.background, 0.3F + faintness * 0.8F);
    Sketch sketch(easel);
    Point lastTip{infinity, 0};
    for (const auto& [arrow, highlight] : arrows) {
        const Polyline& line = arrow->course.line;
        const QColor& colour = highlight.colour ? *highlight.colour : arrow->course.inLanes ? far : near;
        sketch.arrow(line, colour, std::exchange(lastTip, line.back()) != line.back());
    }
}

void sketchBoxes(const Easel& easel, const std::vector<const Node*>& boxes) {
    {
        const Theme::Swatch selected{mixed(easel.theme.accent, easel.theme.background, 0.7F),
                                     easel.theme.accent};
        Sketch sketch(easel);
        for (const Node* box : boxes)
            sketch.box(box->rect,
                       easel.emphasis.selected.contains(box->place) ? selected : easel.swatchOf(*box));
    }
    if (!easel.isLegible(nameType)) return;
    for (const Node* box : boxes) paintFace(easel, *box);
}

/// The box or frame that stands for a place, if it is in sight.
const Node* nodeInSight(const Easel& easel, const Place& place) {
    const Node* node = place.transition ? nullptr : easel.scene.boxes().find(place);
    return node && node->shownAs->rect.overlaps(easel.exposed) ? node->shownAs : nullptr;
}

void paintRing(const Easel& easel, const Place& place, QColor colour, double weight, bool glows = false,
               Qt::PenStyle style = Qt::SolidLine) {
    const Node* node = nodeInSight(easel, place);
    if (!node) return;
    const double radius = node->isFrame ? frameRadius : node->place.isNote() ? 3 : boxRadius;
    const double width = easel.atLeast(weight, weight * 0.8);
    easel.outlineRounded(node->rect, radius, QPen(colour, width, style));
    if (!glows) return;
    const double glow = easel.atLeast(5, 4);
    colour.setAlphaF(0.25F);
    easel.outlineRounded(node->rect.grown((width + glow) / 2), radius + glow / 2 + 1, QPen(colour, glow));
}

void paintRings(const Easel& easel, bool withSelection) {
    const Emphasis& emphasis = easel.emphasis;
    const Theme& theme = easel.theme;
    if (emphasis.hovered)
        paintRing(easel, *emphasis.hovered, mixed(theme.accent, theme.background, 0.25F), 1.6);
    if (emphasis.related.size() <= mostArrowsInDetail || withSelection) {
        for (const Place& place : emphasis.related)
            paintRing(easel, place, mixed(theme.accent, theme.background, 0.4F), 1.5, true);
    }
    for (const Place& place : emphasis.path) paintRing(easel, place, theme.warning, 2.2);
    if (emphasis.dropGroup)
        paintRing(easel, Place::group(*emphasis.dropGroup), theme.accent, 2, true, Qt::DashLine);
    for (const Place& place : emphasis.selected) {
        if (withSelection || place.isGroup()) paintRing(easel, place, theme.accent, 2.4);
    }
    for (std::size_t i = 0; i < emphasis.stack.size(); ++i) {
        const bool runs = i + 1 == emphasis.stack.size();
        paintRing(easel, Place::loop(emphasis.stack[i]), theme.running, runs ? 3 : 2, runs,
                  runs ? Qt::SolidLine : Qt::DashLine);
    }
    if (emphasis.guilty) paintRing(easel, *emphasis.guilty, theme.error, 2.6, true);
}

/// A disc that stays large enough to see, with `sign` painted in a square of 18 about the origin.
template <class Sign>
void paintBadge(const Easel& easel, Point centre, const QColor& colour, Sign&& sign) {
    if (!easel.exposed.holds(centre)) return;
    QPainter& painter = easel.painter;
    const double size = easel.atLeast(1, 0.65);
    painter.save();
    painter.translate(asQt(centre));
    painter.scale(size, size);
    painter.setPen(QPen(easel.theme.background, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(), 9, 9);
    painter.setPen(easel.theme.background);
    painter.setBrush(easel.theme.background);
    sign();
    painter.restore();
}

void paintTextBadge(const Easel& easel, Point centre, const QColor& colour, const std::string& text) {
    paintBadge(easel, centre, colour, [&] {
        easel.lettering.draw(easel.painter, text, verbType, Rect::around({}, {12, 12}), false);
    });
}

void paintBadges(const Easel& easel) {
    const Emphasis& emphasis = easel.emphasis;
    if (const Node* start = easel.scene.start()) {
        paintBadge(easel, start->shownAs->rect.corner() + Point{1, 1}, easel.theme.text, [&] {
            easel.painter.drawPolygon(QPolygonF({{-2.2, -3.6}, {3.8, 0}, {-2.2, 3.6}}));
        });
    }
    std::map<const Node*, double> taken;
    for (std::size_t i = 0; i < emphasis.stack.size(); ++i) {
        const Node* node = nodeInSight(easel, Place::loop(emphasis.stack[i]));
        if (!node) continue;
        const double along =
            std::min(std::exchange(taken[node], taken[node] + easel.atLeast(17, 11)), node->rect.width());
        paintTextBadge(easel, {node->rect.right - 1 - along, node->rect.bottom - 1}, easel.theme.running,
                       std::to_string(i + 1));
    }
    std::size_t painted = 0;
    for (const auto& [place, isError] : emphasis.problems) {
        const Rect rect = easel.scene.rectOf(place);
        if (!rect.overlaps(easel.exposed)) continue;
        if (++painted > mostArrowsInDetail && easel.maySketch) break;
        const Point corner = Point{rect.right, rect.top} + (place.transition ? Point{4, -1} : Point{-1, 1});
        paintTextBadge(easel, corner, isError ? easel.theme.error : easel.theme.warning, isError ? "!" : "?");
    }
}

void paintGrips(const Easel& easel) {
    const Emphasis& emphasis = easel.emphasis;
    if (emphasis.selected.size() <= mostBoxesInDetail) {
        for (const Place& place : emphasis.selected) {
            if (const Arrow* arrow = easel.scene.arrowAt(place)) paintHandles(easel, *arrow);
        }
    }
    const Node* node =
        emphasis.hovered && !emphasis.hovered->isNote() ? nodeInSight(easel, *emphasis.hovered) : nullptr;
    if (!node || !easel.isLegible(nameType)) return;
    const Rect& rect = node->rect;
    const Point centre = rect.centre();
    const double radius = easel.atLeast(3.5, 3);
    easel.painter.setPen(QPen(easel.theme.accent, radius / 2.4));
    easel.painter.setBrush(easel.theme.background);
    for (const Point port : {Point{centre.x, rect.top},
                             {rect.right, centre.y},
                             {centre.x, rect.bottom},
                             {rect.left, centre.y}}) {
        easel.painter.drawEllipse(asQt(port), radius, radius);
    }
}

/// The arrows in sight, in the layers in which they are painted.
struct Layers {
    explicit Layers(const Easel& easel) {
        const Emphasis& e = easel.emphasis;
        const bool isAnyLit = !e.selected.empty() || e.hovered || !e.fired.empty() || !e.related.empty() ||
                              !e.shadowed.empty() || !e.path.empty() || e.guilty;
        const bool withLabels = easel.isLegible(labelType);
        for (auto* layer : {&inLanes, &plain}) layer->reserve(easel.scene.arrows().size());
        for (const Arrow* arrow : easel.scene.arrows()) {
            if (!arrow->bounds.overlaps(easel.exposed)) continue;
            const bool hasLabel = withLabels && arrow->course.label.overlaps(easel.exposed);
            if (withLabels && !hasLabel && !crosses(arrow->course.line, easel.exposed)) continue;
            const StyledArrow styled{arrow, isAnyLit ? highlightOf(arrow->place(), easel) : Highlight{}};
            (styled.highlight.colour ? lit : arrow->course.inLanes ? inLanes : plain).push_back(styled);
            if (hasLabel) labelled.push_back(styled);
        }
    }

    std::vector<StyledArrow> inLanes;
    std::vector<StyledArrow> plain;
    std::vector<StyledArrow> lit;
    std::vector<StyledArrow> labelled;
};

void paintFrames(Easel& easel, bool roughly) {
    for (const Node* frame : easel.scene.boxes().frames()) {
        if (frame->rect.overlaps(easel.exposed)) easel.frames.push_back(frame);
    }
    if (roughly) {
        Sketch sketch(easel);
        for (const Node* frame : easel.frames) sketch.box(frame->rect, easel.swatchOf(*frame));
    } else {
        for (const Node* frame : easel.frames) paintFrame(easel, *frame);
    }
}

std::vector<const Node*> boxesInSight(const Easel& easel) {
    std::vector<const Node*> boxes;
    easel.scene.boxes().forEach([&](const Node& node) {
        if (node.rect.overlaps(easel.exposed) && !node.isFrame && node.isShown()) boxes.push_back(&node);
    });
    return boxes;
}

}  // namespace

void paintPicture(Easel& easel) {
    const std::vector<const Node*> boxes = boxesInSight(easel);
    const Layers layers(easel);
    const bool isFarOut = easel.maySketch && easel.scale < 0.95;
    const bool roughly =
        isFarOut && (boxes.size() > mostBoxesInDetail || layers.plain.size() > 2 * mostArrowsInDetail);
    const auto paintLayer = [&](const std::vector<StyledArrow>& arrows, bool asSketch) {
        asSketch&& easel.maySketch ? sketchArrows(easel, arrows) : paintArrows(easel, arrows);
    };
    paintFrames(easel, roughly);
    paintLayer(layers.inLanes, roughly || easel.scene.arrows().size() > 2 * mostArrowsInDetail);
    paintLayer(layers.plain, roughly);
    paintLayer(layers.lit, layers.lit.size() > mostArrowsInDetail / 3 &&
                               easel.scene.arrows().size() > mostArrowsInDetail);
    for (const Node* frame : easel.frames) {
        if (frame->solid.overlaps(easel.exposed) && easel.isLegible(nameType)) paintFace(easel, *frame);
    }
    if (roughly) {
        sketchBoxes(easel, boxes);
    } else {
        for (const Node* box : boxes) paintBox(easel, *box);
    }
    for (const StyledArrow& styled : layers.labelled) paintLabel(easel, styled);
    paintRings(easel, !roughly);
    paintBadges(easel);
    paintGrips(easel);
}

void paintOverview(Easel& easel) {
    paintFrames(easel, true);
    Sketch sketch(easel);
    for (const Node* box : boxesInSight(easel)) sketch.box(box->rect, easel.swatchOf(*box));
}

}  // namespace loopgraph::scene
