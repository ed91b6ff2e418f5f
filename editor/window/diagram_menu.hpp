#pragma once

class QMenu;

namespace loopgraph {

class Banner;
class Canvas;
class Commands;

/// Adds the commands that change only how a game is drawn: stubs, frames' colours, gaps and conditions. It
/// also suggests stubs whenever a layout leaves many long arrows to one loop.
void addDiagramCommands(Canvas& canvas, Commands& commands, Banner& banner, QMenu* arrange, QMenu* view);

}  // namespace loopgraph
