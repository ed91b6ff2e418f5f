#pragma once

#include <optional>

#include "editor/tools/geometry/diagram_geometry.hpp"

namespace loopgraph::geometry {

/// Shows the game. If only one loop's texts or rules have changed, as in typing, and its box has kept its
/// size, this returns the area that needs repainting. After any other change, all of the picture does.
std::optional<Rect> showAndFindDamage(DiagramGeometry& picture, const Game& game);

}  // namespace loopgraph::geometry
