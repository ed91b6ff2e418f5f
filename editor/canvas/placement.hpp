#pragma once

#include <QRectF>

#include "editor/tools/edit/edit.hpp"

// Edits that depend on where things lie in the picture. The canvas must show the game that they are given.

namespace loopgraph {

class Canvas;

enum class Alignment : std::uint8_t { Left, Centre, Right, Top, Middle, Bottom };

/// Adds a loop at that point of the scene, in the group that lies there. A game's first loop is its title.
Place addLoopAt(Game& game, const Canvas& canvas, QPointF point);

/// A place for a new loop, with room for its arrow's label and for the tags that it will get: to the right of
/// that box, or in the middle of the view if the box is null.
Point freeSpotBeside(const Canvas& canvas, const QRectF& box);

/// Pastes at that point, or else beside the originals, and clear of what is there.
Selection pasteAt(Game& game, const Canvas& canvas, const Game& clip, std::optional<QPointF> point);

void align(Game& game, const Canvas& canvas, const Selection& selection, Alignment alignment);

/// Spaces the centres evenly between the outermost two.
void distribute(Game& game, const Canvas& canvas, const Selection& selection, Qt::Orientation orientation);

/// The loop, note or collapsed group that comes next in that direction, as one arrow key gives it.
std::optional<Place> neighbourOf(const Canvas& canvas, const Place& from, QPoint direction);

}  // namespace loopgraph
