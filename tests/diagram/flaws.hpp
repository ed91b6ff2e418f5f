#pragma once

#include <QString>

#include "editor/diagram/diagram.hpp"

namespace loopgraph::test {

/// What breaks the rules of the picture, a line each: boxes or frames that overlap, labels on boxes or
/// labels, arrows through boxes or detached from their ends, and transitions that cannot be picked.
QString flawsOf(const Diagram& diagram, const Game& game);
QString flawsOf(const Game& game);

/// The game with one loop elsewhere.
Game withLoopAt(Game game, std::size_t loop, Point position);

}  // namespace loopgraph::test
