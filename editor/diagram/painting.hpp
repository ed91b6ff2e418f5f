#pragma once

#include <QPainterPath>

#include "editor/diagram/easel.hpp"

// The parts of the picture, each painted in full detail. Sketch is their stand-in for crowds.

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

void paintArrows(const Easel& easel, std::vector<StyledArrow> arrows);
void paintLabel(const Easel& easel, const StyledArrow& styled);
void paintHandles(const Easel& easel, const Arrow& arrow);

void paintBox(const Easel& easel, const Node& box);
void paintFrame(const Easel& easel, const Node& frame);
/// The name, marks and tags of a box or a frame.
void paintFace(const Easel& easel, const Node& node);

void paintPicture(Easel& easel);
void paintOverview(Easel& easel);

}  // namespace loopgraph::scene
