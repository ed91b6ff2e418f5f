#include "editor/diagram/painting.hpp"

#include <set>

#include "editor/diagram/overview_painter.hpp"

namespace loopgraph::geometry {
namespace {

void paintSimpleArrows(const PaintContext& context, const std::vector<StyledArrow>& arrows) {
    const Theme& theme = context.theme;
    // Far out, lines of a whole pixel would hide the boxes.
    const float fade = float(std::clamp(0.6 - context.scale, 0.0, 0.5));
    const QColor near = mixed(theme.arrow, theme.background, fade);
    const QColor far = mixed(theme.arrow, theme.background, 0.3F + fade * 0.8F);
    OverviewPainter overview(context);
    Point lastTip{infinity, 0};
    for (std::size_t i = 0; i < arrows.size(); ++i) {
        // Waiting for each line to come from memory would take longer than painting it.
        if (constexpr std::size_t ahead = 8; i + 2 * ahead < arrows.size()) {
            __builtin_prefetch(&arrows[i + 2 * ahead].arrow->route);
            __builtin_prefetch(arrows[i + ahead].arrow->route.line.data());
        }
        const auto& [arrow, highlight] = arrows[i];
        const Polyline& line = arrow->route.line;
        const QColor& colour = highlight.colour ? *highlight.colour : arrow->route.inLanes ? far : near;
        overview.arrow(line, colour, std::exchange(lastTip, line.back()) != line.back());
    }
}

void paintSimpleBoxes(const PaintContext& context, const std::vector<const DiagramNode*>& boxes) {
    {
        const Theme::Swatch selected{mixed(context.theme.accent, context.theme.background, 0.7F),
                                     context.theme.accent};
        OverviewPainter overview(context);
        for (const DiagramNode* box : boxes)
            overview.box(box->rect,
                         context.emphasis.selected.contains(box->place) ? selected : context.swatchOf(*box));
    }
    for (const DiagramNode* box : boxes) paintContents(context, *box);
}

/// The visible arrows, in the layers in which they are painted.
struct ArrowLayers {
    explicit ArrowLayers(const PaintContext& context) {
        const Emphasis& e = context.emphasis;
        const bool isAnyLit = !e.selected.empty() || e.hovered || !e.fired.empty() || !e.related.empty() ||
                              !e.shadowed.empty() || !e.path.empty() || e.blamed || !e.incoming.empty() ||
                              !e.writers.empty() || !e.readers.empty();
        const bool withLabels = context.showsLabels();
        for (auto* layer : {&inLanes, &plain}) layer->reserve(context.picture.arrows().size());
        for (const Arrow* arrow : context.picture.arrows()) {
            if (!arrow->bounds.overlaps(context.view)) continue;
            const bool hasLabel = withLabels && arrow->route.label.overlaps(context.view);
            if (withLabels && !hasLabel && !crosses(arrow->route.line, context.view)) continue;
            const StyledArrow styled{arrow, isAnyLit ? highlightOf(arrow->place(), context) : Highlight{}};
            (styled.highlight.colour ? lit : arrow->route.inLanes ? inLanes : plain).push_back(styled);
            if (hasLabel || (!withLabels && !arrow->ends.to)) labels.push_back(styled);
        }
    }

    std::vector<StyledArrow> inLanes;
    std::vector<StyledArrow> plain;
    std::vector<StyledArrow> lit;
    std::vector<StyledArrow> labels;
};

void paintFrames(PaintContext& context, bool isSimplified) {
    for (const DiagramNode* frame : context.picture.nodes().frames()) {
        if (frame->rect.overlaps(context.view)) context.frames.push_back(frame);
    }
    if (isSimplified) {
        OverviewPainter overview(context);
        for (const DiagramNode* frame : context.frames) overview.box(frame->rect, context.swatchOf(*frame));
    } else {
        for (const DiagramNode* frame : context.frames) paintFrame(context, *frame);
    }
}

std::vector<const DiagramNode*> visibleBoxes(const PaintContext& context) {
    std::vector<const DiagramNode*> boxes;
    context.picture.nodes().forEach([&](const DiagramNode& node) {
        if (node.rect.overlaps(context.view) && !node.isFrame && node.isShown()) boxes.push_back(&node);
    });
    return boxes;
}

/// Dims all but the highlighted arrows and the boxes at their ends, by painting those again over a veil.
void dimAllButHighlighted(const PaintContext& context, const ArrowLayers& layers,
                          const std::vector<const DiagramNode*>& boxes) {
    QColor veil = context.theme.background;
    veil.setAlphaF(0.6F);
    context.painter.fillRect(asQt(context.view), veil);
    paintArrows(context, layers.lit);
    std::set<const DiagramNode*> undimmed;
    for (const StyledArrow& styled : layers.lit)
        undimmed.insert({styled.arrow->ends.from, styled.arrow->ends.to, styled.arrow->ends.stubTo});
    for (const std::set<Place>* uses : {&context.emphasis.writers, &context.emphasis.readers}) {
        for (const Place& use : *uses) undimmed.insert(context.picture.nodes().find(use));
    }
    for (const DiagramNode* box : boxes) {
        if (undimmed.contains(box) || context.emphasis.selected.contains(box->place)) paintBox(context, *box);
    }
    for (const StyledArrow& styled : layers.labels) {
        if (styled.highlight.colour) paintLabel(context, styled);
    }
}

}  // namespace

void paintPicture(PaintContext& context) {
    const std::vector<const DiagramNode*> boxes = visibleBoxes(context);
    const ArrowLayers layers(context);
    const bool isSimplified =
        context.maySimplify && context.scale < 0.95 &&
        (boxes.size() > maxDetailedBoxes || layers.plain.size() > 2 * maxDetailedArrows);
    const bool areManyLit =
        layers.lit.size() > maxDetailedArrows / 3 && context.picture.arrows().size() > maxDetailedArrows;
    const auto paintLayer = [&](const std::vector<StyledArrow>& arrows, bool simply) {
        if (simply && context.maySimplify) return paintSimpleArrows(context, arrows);
        paintArrows(context, arrows);
    };
    paintFrames(context, isSimplified);
    paintLayer(layers.inLanes, isSimplified || context.picture.arrows().size() > 2 * maxDetailedArrows);
    paintLayer(layers.plain, isSimplified);
    paintLayer(layers.lit, areManyLit);
    for (const DiagramNode* frame : context.frames) {
        if (frame->solid.overlaps(context.view)) paintContents(context, *frame);
    }
    if (isSimplified) {
        paintSimpleBoxes(context, boxes);
    } else {
        for (const DiagramNode* box : boxes) paintBox(context, *box);
    }
    if (context.showsLabels() || layers.labels.size() <= maxDetailedArrows) {
        for (const StyledArrow& styled : layers.labels) paintLabel(context, styled);
    }
    if (context.emphasis.dimsTheRest && context.emphasis.stack.empty() && !areManyLit)
        dimAllButHighlighted(context, layers, boxes);
    if (!context.showsPlainNames()) paintEnlargedNames(context, boxes);
    paintEmphasis(context, !isSimplified);
}

void paintOverview(PaintContext& context) {
    paintFrames(context, true);
    OverviewPainter overview(context);
    for (const DiagramNode* box : visibleBoxes(context)) overview.box(box->rect, context.swatchOf(*box));
}

}  // namespace loopgraph::geometry
