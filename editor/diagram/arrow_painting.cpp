#include <QPaintEngine>

#include "editor/diagram/painting.hpp"

namespace loopgraph::geometry {
namespace {

constexpr double cornerRadius = 14;
constexpr double lineWidth = 1.5;

double headLength(const StyledArrow& styled) {
    return (styled.arrow->verb == Verb::Push ? 9 : 7) + 2 * styled.highlight.weight;
}

/// How far two lines run together from their starts.
template <class Iterator>
double commonLength(Iterator a, Iterator aEnd, Iterator b, Iterator bEnd) {
    double length = 0;
    for (; a + 1 != aEnd && b + 1 != bEnd && *a == *b && headingOf(*a, a[1]) == headingOf(*b, b[1]); ++a, ++b)
        length += std::min(distance(*a, a[1]), distance(*b, b[1]));
    return length;
}

/// The line backwards, without so much of its start.
Polyline reversedWithout(const Polyline& line, double length) {
    Polyline rest{pointAlong(line, length)};
    for (std::size_t i = 1; i < line.size(); ++i) {
        if ((length -= distance(line[i - 1], line[i])) < 0) rest.push_back(line[i]);
    }
    return {rest.rbegin(), rest.rend()};
}

/// From where its head begins back to its tail, so that the dashes of arrows on one trunk fall together. It
/// leaves out what it shares with the `painted` arrows, as antialiased edges would add up.
QPainterPath shaftOf(const StyledArrow& styled, std::span<const StyledArrow> painted) {
    const Polyline& line = styled.arrow->route.line;
    double tail = 0;
    double tip = std::min(headLength(styled) - 2, distance(line.back(), line.end()[-2]));
    for (const StyledArrow& other : painted.first(std::min<std::size_t>(painted.size(), 60))) {
        const Polyline& trunk = other.arrow->route.line;
        tail = std::max(
            tail, commonLength(line.begin(), line.end(), trunk.begin(), trunk.end()) - 2 * cornerRadius);
        tip = std::max(
            tip, commonLength(line.rbegin(), line.rend(), trunk.rbegin(), trunk.rend()) - 2 * cornerRadius);
    }
    Polyline shaft = reversedWithout(reversedWithout(line, tail), tip);
    std::ranges::reverse(shaft);
    return pathAlong(shaft);
}

void paintHead(const PaintContext& context, const StyledArrow& styled) {
    const Polyline& line = styled.arrow->route.line;
    const Point back = headingOf(line.back(), line.end()[-2]) * headLength(styled);
    const Point aside = Point{back.y, -back.x} * 0.47;
    const Point tip = line.back();
    const std::array corners{asQt(tip), asQt(tip + back + aside), asQt(tip + back * 0.82),
                             asQt(tip + back - aside)};
    context.painter.setPen(Qt::NoPen);
    context.painter.setBrush(colourOf(styled, context.theme));
    context.painter.drawPolygon(corners.data(), int(corners.size()));
}

/// Arrows that may share a trunk are painted together, so that doubled lines flow into each other.
void paintBundle(const PaintContext& context, std::span<const StyledArrow> bundle) {
    const auto isDirty = [&](const StyledArrow& styled) {
        return crosses(styled.arrow->route.line, context.dirty);
    };
    if (std::ranges::none_of(bundle, isDirty)) return;
    const Verb verb = bundle.front().arrow->verb;
    const double width = context.atLeast(lineWidth, 1) * bundle.front().highlight.weight;
    const double hollow = context.atLeast(1.8, 1.3);
    QPainterPath shafts;
    // In a document, each arrow stays one whole path.
    const bool isRaster = context.painter.paintEngine()->type() == QPaintEngine::Raster;
    for (std::size_t i = 0; i < bundle.size(); ++i)
        shafts.addPath(shaftOf(bundle[i], bundle.first(isRaster ? i : 0)));
    QPen pen(colourOf(bundle.front(), context.theme), verb == Verb::Push ? hollow + 1.5 * width : width,
             Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (verb == Verb::Unwind) pen.setDashPattern({6 / width, 4 / width});
    context.painter.strokePath(shafts, pen);
    if (verb == Verb::Push) {
        context.painter.strokePath(
            shafts, QPen(context.theme.background, hollow, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    }
    for (const StyledArrow& styled : bundle) paintHead(context, styled);
}

/// A choice looks like a button, and a key like a key cap. The rest have no plate.
void paintPlate(const PaintContext& context, const StyledArrow& styled, const Rect& rect) {
    const Theme& theme = context.theme;
    const std::optional<TriggerKind> kind = styled.arrow->text.kind;
    const QColor background = context.backgroundAt(rect.centre());
    if (styled.highlight.weight > 1.5) {
        context.fillRounded(rect.grown(1), 5, mixed(background, *styled.highlight.colour, 0.16F));
    } else if (kind == TriggerKind::Choice) {
        context.fillRounded(rect, 8, mixed(background, theme.fillOf(LoopKind::Menu), 0.75F));
    } else if (kind == TriggerKind::Key || kind == TriggerKind::Action) {
        context.fillRounded(rect, 4, mixed(background, theme.arrow, 0.55F));
        context.fillRounded({rect.left + 1, rect.top + 1, rect.right - 1, rect.bottom - 2}, 3,
                            theme.fillOf(LoopKind::Stage));
    } else {
        context.erase(rect);
    }
}

/// A small box in the colours of the stub's target, with its name below the label. Returns the label's part.
Rect paintStub(const PaintContext& context, const StyledArrow& styled) {
    const Arrow& arrow = *styled.arrow;
    const Theme& theme = context.theme;
    const Rect& rect = arrow.route.label;
    const Theme::Swatch swatch =
        arrow.ends.stubTo ? context.swatchOf(*arrow.ends.stubTo)
                          : Theme::Swatch{mixed(theme.background, theme.error, 0.08F), theme.error};
    context.fillRounded(rect, 11, mixed(swatch.fill, theme.background, 0.45F));
    context.outlineRounded(rect, 11,
                           QPen(styled.highlight.colour.value_or(swatch.outline), 1.2,
                                arrow.ends.stubTo ? Qt::SolidLine : Qt::DashLine));
    const double split = rect.bottom - ArrowLabel::targetHeight;
    if (context.showsLabels())
        context.write(arrow.text.target, verbFont, {rect.left, split, rect.right, rect.bottom},
                      arrow.ends.stubTo ? theme.text : theme.error);
    return {rect.left, rect.top + 5, rect.right, split + 1};
}

}  // namespace

QPainterPath pathAlong(const Polyline& line) {
    QPainterPath path(asQt(line.front()));
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        // A segment between two corners gives half of itself to each.
        const double before = distance(line[i - 1], line[i]) * (i == 1 ? 0.7 : 0.5);
        const double after = distance(line[i], line[i + 1]) * (i + 2 == line.size() ? 0.7 : 0.5);
        const double radius = std::min({cornerRadius, before, after});
        path.lineTo(asQt(line[i] + headingOf(line[i], line[i - 1]) * radius));
        path.quadTo(asQt(line[i]), asQt(line[i] + headingOf(line[i], line[i + 1]) * radius));
    }
    path.lineTo(asQt(line.back()));
    return path;
}

QColor colourOf(const StyledArrow& styled, const Theme& theme) {
    if (styled.highlight.colour) return *styled.highlight.colour;
    const DiagramNode* target = styled.arrow->ends.to ? styled.arrow->ends.to : styled.arrow->ends.stubTo;
    if (!target) return theme.error;
    const QColor& push = theme.pushArrows[target->tint % theme.pushArrows.size()];
    const QColor colour = styled.arrow->verb == Verb::Push ? push : theme.arrow;
    return styled.highlight.isShadowed ? mixed(colour, theme.background, 0.65F) : colour;
}

void paintArrows(const PaintContext& context, std::vector<StyledArrow> arrows) {
    const auto keyOf = [&](const StyledArrow& styled) {
        const Arrow& arrow = *styled.arrow;
        return std::tuple(styled.highlight.weight, arrow.verb != Verb::Push, arrow.verb,
                          arrow.leadsToSideLoop() ? arrow.owner->place
                          : arrow.ends.to         ? arrow.ends.to->place
                                                  : Place{},
                          colourOf(styled, context.theme).rgb());
    };
    std::ranges::stable_sort(arrows, {}, keyOf);
    for (auto first = arrows.begin(); first != arrows.end();) {
        const auto end = std::ranges::upper_bound(first, arrows.end(), keyOf(*first), {}, keyOf);
        paintBundle(context, {first, end});
        first = end;
    }
}

void paintLabel(const PaintContext& context, const StyledArrow& styled) {
    const Arrow& arrow = *styled.arrow;
    if (!arrow.route.label.overlaps(context.dirty)) return;
    const Theme& theme = context.theme;
    const WrappedText& text = context.showsRules() ? arrow.text.full : arrow.text.trigger;
    Rect rect = arrow.ends.to ? arrow.route.label : paintStub(context, styled);
    if (text.lines.empty() || !context.showsLabels()) return;
    if (arrow.ends.to) {
        rect = rect.grown((text.size.width - arrow.text.full.size.width) / 2,
                          (text.size.height - arrow.text.full.size.height) / 2);
        paintPlate(context, styled, rect);
    }
    QColor ink =
        arrow.verb == Verb::Push ? mixed(colourOf({&arrow}, theme), theme.text, 0.55F) : theme.quietText;
    if (styled.highlight.colour) ink = mixed(*styled.highlight.colour, theme.text, 0.2F);
    if (styled.highlight.isShadowed) {
        ink = mixed(ink, context.backgroundAt(rect.centre()), 0.45F);
        for (double y = rect.top + labelFont.lineHeight / 2 + 1; y < rect.bottom; y += labelFont.lineHeight)
            context.painter.fillRect(QRectF(rect.left + 2, y, rect.width() - 4, 1), ink);
    }
    context.write(text, arrow.text.kind == TriggerKind::Signal ? signalFont : labelFont, rect.grown(-1, 0),
                  ink);
}

void paintHandles(const PaintContext& context, const Arrow& arrow) {
    const Polyline& line = arrow.route.line;
    // The middle handle steps aside for the label.
    double middle = lengthOf(line) / 2;
    while (middle > 0 && arrow.route.label.grown(7).holds(pointAlong(line, middle))) middle -= 2;
    const double radius = 4.5 / std::max(context.scale, 0.5);
    context.painter.setPen(QPen(context.theme.accent, radius / 2.6));
    context.painter.setBrush(context.theme.background);
    for (const Point at : {pointAlong(line, middle), line.back()})
        context.painter.drawEllipse(asQt(at), radius, radius);
}

}  // namespace loopgraph::geometry
