#pragma once

class QMenu;

namespace loopgraph {

class Commands;
class PlayDocks;

/// Pausing, stepping, speed and breakpoints.
void addDebuggerCommands(Commands& commands, QMenu* menu, PlayDocks& docks);

}  // namespace loopgraph
