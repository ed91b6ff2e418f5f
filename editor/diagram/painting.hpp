#pragma once

#include <QPainterPath>

#include "editor/diagram/paint_context.hpp"

// The parts of the picture, each painted in full detail. OverviewPainter is their stand-in for crowds.

namespace loopgraph::scene {

constexpr double boxRadius = 8;
constexpr double frameRadius = 12;

struct StyledArrow {
    const Arrow* arrow;
    Highlight highlight;
};

/// With its corners rounded.
QPainterPath pathAlong(const Polyline& line);
QColor colourOf(const StyledArrow& styled, const Theme& theme);

void paintArrows(const PaintContext& context, std::vector<StyledArrow> arrows);
void paintLabel(const PaintContext& context, const StyledArrow& styled);
void paintHandles(const PaintContext& context, const Arrow& arrow);

void paintBox(const PaintContext& context, const Node& box);
void paintFrame(const PaintContext& context, const Node& frame);
/// The name, marks and tags of a box or a frame.
void paintFace(const PaintContext& context, const Node& node);

void paintPicture(PaintContext& context);
void paintOverview(PaintContext& context);

}  // namespace loopgraph::scene
