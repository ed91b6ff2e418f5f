#pragma once

#include <QPainterPath>

#include "editor/diagram/paint_context.hpp"

// The parts of the picture, each painted in full detail. OverviewPainter replaces them when many are in view.

namespace loopgraph::geometry {

constexpr double boxRadius = 8;
constexpr double frameRadius = 12;

// More than these cannot be painted in detail within a frame of the screen.
constexpr std::size_t maxDetailedBoxes = 90;
constexpr std::size_t maxDetailedArrows = 150;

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

void paintBox(const PaintContext& context, const DiagramNode& box);
void paintFrame(const PaintContext& context, const DiagramNode& frame);
/// Of a storyboard's box.
void paintPanel(const PaintContext& context, const DiagramNode& loop);
/// The name, icons and tags of a box or a frame.
void paintContents(const PaintContext& context, const DiagramNode& node);

/// For a view so far out that names would be illegible: paints them larger, as many as fit side by side.
void paintEnlargedNames(const PaintContext& context, const std::vector<const DiagramNode*>& boxes);
/// The rings, badges and handles of what is selected, running or faulty.
void paintEmphasis(const PaintContext& context, bool withSelection);

void paintPicture(PaintContext& context);
void paintOverview(PaintContext& context);

}  // namespace loopgraph::geometry
