#include "editor/diagram/painting.hpp"

namespace loopgraph::scene {
namespace {

constexpr double cornerRadius = 14;
constexpr double lineWidth = 1.5;

double headLength(const StyledArrow& styled) {
    return (styled.arrow->verb == Verb::Push ? 9 : 7) + 2 * styled.highlight.weight;
}

/// From where its head begins back to its tail, so that the dashes of arrows on one trunk fall together.
QPainterPath shaftOf(const StyledArrow& styled) {
    Polyline line(styled.arrow->course.line.rbegin(), styled.arrow->course.line.rend());
    line[0] =
        line[0] + headingOf(line[0], line[1]) * std::min(headLength(styled) - 2, distance(line[0], line[1]));
    return pathAlong(line);
}

void paintHead(const PaintContext& context, const StyledArrow& styled) {
    const Polyline& line = styled.arrow->course.line;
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
    const Verb verb = bundle.front().arrow->verb;
    const double width = context.atLeast(lineWidth, 1) * bundle.front().highlight.weight;
    const double hollow = context.atLeast(1.8, 1.3);
    QPainterPath shafts;
    for (const StyledArrow& styled : bundle) shafts.addPath(shaftOf(styled));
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

}  // namespace

QPainterPath pathAlong(const Polyline& line) {
    QPainterPath path(asQt(line.front()));
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        // A stretch between two corners gives half of itself to each.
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
    if (!styled.arrow->ends.to) return theme.error;
    const QColor& push = theme.pushArrows[styled.arrow->ends.to->tint % theme.pushArrows.size()];
    const QColor colour = styled.arrow->verb == Verb::Push ? push : theme.arrow;
    return styled.highlight.isShadowed ? mixed(colour, theme.background, 0.65F) : colour;
}

void paintArrows(const PaintContext& context, std::vector<StyledArrow> arrows) {
    const auto keyOf = [&](const StyledArrow& styled) {
        const Arrow& arrow = *styled.arrow;
        return std::tuple(styled.highlight.weight, arrow.verb != Verb::Push, arrow.verb,
                          arrow.ends.to ? arrow.ends.to->place : Place{},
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
    const Theme& theme = context.theme;
    const Rect& plate = arrow.course.label;
    const QColor ground = context.groundAt(plate.centre());
    QColor ink =
        arrow.verb == Verb::Push ? mixed(colourOf({&arrow}, theme), theme.text, 0.45F) : theme.quietText;
    if (styled.highlight.colour) ink = mixed(*styled.highlight.colour, theme.text, 0.2F);
    if (!arrow.ends.to) {
        ink = styled.highlight.colour.value_or(theme.error);
        context.fillRounded(plate, boxRadius, mixed(ground, theme.error, 0.08F));
        context.outlineRounded(plate, boxRadius, QPen(ink, 1.2, Qt::DashLine));
    } else if (styled.highlight.weight > 1.5) {
        context.fillRounded(plate.grown(1), 5, mixed(ground, *styled.highlight.colour, 0.16F));
    } else {
        context.erase(plate);
    }
    if (styled.highlight.isShadowed) {
        ink = mixed(ink, ground, 0.45F);
        for (double y = plate.top + labelType.lineHeight / 2 + 1; y < plate.bottom;
             y += labelType.lineHeight) {
            context.painter.fillRect(QRectF(plate.left + 2, y, plate.width() - 4, 1), ink);
        }
    }
    context.write(arrow.text, labelType, plate.grown(-1, 0), ink);
}

void paintHandles(const PaintContext& context, const Arrow& arrow) {
    const Polyline& line = arrow.course.line;
    // The middle handle steps aside for the label.
    double middle = lengthOf(line) / 2;
    while (middle > 0 && arrow.course.label.grown(7).holds(pointAlong(line, middle))) middle -= 2;
    const double radius = 4.5 / std::max(context.scale, 0.5);
    context.painter.setPen(QPen(context.theme.accent, radius / 2.6));
    context.painter.setBrush(context.theme.background);
    for (const Point at : {pointAlong(line, middle), line.back()})
        context.painter.drawEllipse(asQt(at), radius, radius);
}

}  // namespace loopgraph::scene
