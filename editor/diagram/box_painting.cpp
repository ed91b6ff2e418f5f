#include <numbers>

#include "core/model/text.hpp"
#include "editor/diagram/painting.hpp"

namespace loopgraph::geometry {
namespace {

using Stroke = std::initializer_list<QPointF>;

QPainterPath strokes(std::initializer_list<Stroke> all) {
    QPainterPath path;
    for (const Stroke& stroke : all) path.addPolygon(QPolygonF(QList<QPointF>(stroke)));
    return path;
}

QPainterPath star() {
    QPolygonF points;
    for (int i = 0; i <= 10; ++i) {
        const double angle = i * std::numbers::pi / 5;
        points << QPointF(7, 7.4) + QPointF(std::sin(angle), -std::cos(angle)) * (i % 2 == 0 ? 6 : 2.8);
    }
    QPainterPath path;
    path.addPolygon(points);
    return path;
}

/// In a square of PlacedIcon::side.
QPainterPath pathOfIcon(NodeIcon icon, bool isOpen) {
    switch (icon) {
        case NodeIcon::Title: return star();
        case NodeIcon::GameOver: return strokes({{{3, 3}, {11, 11}}, {{11, 3}, {3, 11}}});
        case NodeIcon::Ending: return strokes({{{3, 13}, {3, 1.5}, {12, 1.5}, {9.5, 4.8}, {12, 8}, {3, 8}}});
        case NodeIcon::Menu: return strokes({{{2, 3}, {12, 3}}, {{2, 7}, {12, 7}}, {{2, 11}, {12, 11}}});
        case NodeIcon::Other: return strokes({{{7, 2.5}, {11.5, 7}, {7, 11.5}, {2.5, 7}, {7, 2.5}}});
        case NodeIcon::Overlay:
            return strokes({{{5, 1.5}, {13, 1.5}, {13, 9}, {5, 9}, {5, 1.5}},
                            {{2.5, 5}, {1.5, 5}, {1.5, 12.5}, {9.5, 12.5}, {9.5, 11.5}}});
        case NodeIcon::Script:
            return strokes(
                {{{4, 3.5}, {1, 7}, {4, 10.5}}, {{10, 3.5}, {13, 7}, {10, 10.5}}, {{8, 2.5}, {6, 11.5}}});
        case NodeIcon::Body:
            return strokes(
                {{{1, 7}, {6, 7}}, {{3.5, 4.5}, {3.5, 9.5}}, {{8.5, 7}, {13.5, 7}}, {{11, 4.5}, {11, 9.5}}});
        case NodeIcon::Home:
            return strokes({{{1, 7}, {7, 1.5}, {13, 7}}, {{3, 6}, {3, 12.5}, {11, 12.5}, {11, 6}}});
        case NodeIcon::Fold:
            return isOpen ? strokes({{{3, 5}, {7, 9.5}, {11, 5}}}) : strokes({{{5, 3}, {9.5, 7}, {5, 11}}});
        case NodeIcon::Checkpoint:
            return strokes({{{3, 1.5}, {11, 1.5}, {11, 12.5}, {7, 9}, {3, 12.5}, {3, 1.5}}});
        case NodeIcon::Dialogue:
            return strokes({{{1.5, 2.5},
                             {12.5, 2.5},
                             {12.5, 9.5},
                             {7, 9.5},
                             {4, 12.5},
                             {4, 9.5},
                             {1.5, 9.5},
                             {1.5, 2.5}}});
        case NodeIcon::Timing: break;
    }
    QPainterPath clock = strokes({{{7, 4}, {7, 7}, {9.3, 8.3}}});
    clock.addEllipse(QPointF(7, 7), 5.7, 5.7);
    return clock;
}

QColor colourOf(Verb verb, const Theme& theme) {
    if (verb == Verb::Exit) return mixed(theme.pushArrows.front(), theme.text, 0.2F);
    if (verb == Verb::Load) return mixed(theme.incoming, theme.text, 0.2F);
    if (verb == Verb::Quit) return mixed(theme.error, theme.text, 0.2F);
    return verb == Verb::Restart ? mixed(theme.warning, theme.text, 0.25F)
                                 : mixed(theme.running, theme.text, 0.3F);
}

void paintTag(const PaintContext& context, const DiagramNode& owner, const Tag& tag) {
    const Theme& theme = context.theme;
    const Rect rect = tag.rect.moved(owner.rect.corner());
    const Highlight highlight = highlightOf(owner.place.transitionAt(tag.transition), context);
    const QColor background = context.swatchOf(owner).fill;
    QColor fill = owner.kind == LoopKind::Stage || !owner.place.isLoop()
                      ? theme.tag
                      : mixed(background, theme.background, 0.62F);
    if (highlight.colour) fill = mixed(fill, *highlight.colour, highlight.weight > 1.5 ? 0.22F : 0.1F);
    context.fillRounded(rect, 5, fill);
    if (highlight.colour && highlight.weight != Highlight::ofOwner)
        context.outlineRounded(rect, 5, QPen(*highlight.colour, highlight.weight));

    const auto inked = [&](const QColor& ink) { return highlight.isShadowed ? mixed(ink, fill, 0.5F) : ink; };
    Rect row = rect.grown(-Tag::padding.width, -Tag::padding.height);
    row.bottom = row.top + tagFont.lineHeight;
    context.write(tag.effect, verbFont, Rect::at(row.corner(), {tag.indent - 5, row.height()}),
                  inked(colourOf(tag.verb, theme)), true);
    double indent = tag.indent;
    for (const std::string& line : (context.showsRules() ? tag.rule : tag.trigger).lines) {
        context.write(line, tagFont, {row.left + std::exchange(indent, 0), row.top, row.right, row.bottom},
                      inked(theme.quietText), true);
        if (highlight.isShadowed)
            context.painter.fillRect(QRectF(row.left, row.centre().y, row.width(), 1),
                                     inked(theme.quietText));
        row = row.moved({0, tagFont.lineHeight});
    }
}

}  // namespace

void paintBox(const PaintContext& context, const DiagramNode& box) {
    if (!box.rect.overlaps(context.dirty)) return;
    const Theme::Swatch swatch = context.swatchOf(box);
    const double radius = box.place.isNote() ? 3 : boxRadius;
    const double outline = context.atLeast(1.25, 1);
    const auto paintCard = [&](const Rect& rect) {
        context.fillRounded(rect, radius, swatch.outline);
        context.fillRounded(rect.grown(-outline), std::max(0.0, radius - outline), swatch.fill);
    };
    if (box.place.isGroup()) {
        paintCard(box.rect.moved({4, 4}));  // A pile of cards.
    } else {
        const Rect& rect = box.rect;
        context.fillRounded({rect.left, rect.bottom - 2 * radius, rect.right, rect.bottom + 2}, radius,
                            context.theme.shadow);
    }
    paintCard(box.rect);
    paintContents(context, box);
}

void paintFrame(const PaintContext& context, const DiagramNode& frame) {
    const Theme::Swatch swatch = context.swatchOf(frame);
    // Cut down to what is visible, as a frame can be far larger than the screen.
    const Rect visible = context.view.grown(4 * frameRadius);
    const Rect rect = Rect::between(visible.nearestTo(frame.rect.corner()),
                                    visible.nearestTo({frame.rect.right, frame.rect.bottom}));
    context.fillRounded(rect, frameRadius, swatch.fill);
    context.outlineRounded(
        rect, frameRadius,
        QPen(swatch.outline, context.atLeast(1.25, 1), frame.members == 0 ? Qt::DashLine : Qt::SolidLine));
}

void paintContents(const PaintContext& context, const DiagramNode& node) {
    if (!node.rect.overlaps(context.dirty)) return;
    const NodeShape& shape = node.shape;
    const Point corner = node.rect.corner();
    const Theme& theme = context.theme;
    if (shape.panel) paintPanel(context, node);
    if (!context.showsLabels()) return;
    if (node.place.isNote())
        return context.write(shape.name, noteFont, shape.nameRect.moved(corner), theme.text, true);

    for (const Tag& tag : shape.tags) {
        if (tag.rect.moved(corner).overlaps(context.dirty)) paintTag(context, node, tag);
    }
    if (shape.foldedTags > 0)
        context.write(concat("and ", shape.foldedTags, " more"), tagFont, shape.foldedRect.moved(corner),
                      theme.quietText);
    if (!context.showsPlainNames()) return;

    context.write(shape.name, nameFont, shape.nameRect.moved(corner),
                  node.isFrame ? theme.quietText : theme.text);
    if (!shape.detail.empty())
        context.write(shape.detail, tagFont, shape.detailRect.moved(corner), theme.quietText);
    for (const auto& [icon, rect] : shape.icons) {
        const QPen pen(mixed(context.swatchOf(node).outline, theme.text, 0.45F), 1.5, Qt::SolidLine,
                       Qt::RoundCap, Qt::RoundJoin);
        context.painter.strokePath(pathOfIcon(icon, node.isFrame).translated(asQt(rect.corner() + corner)),
                                   pen);
    }
}

}  // namespace loopgraph::geometry
