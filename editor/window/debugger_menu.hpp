#pragma once

class QMenu;

namespace loopgraph {

class Commands;
class PlayTest;

/// Pausing, stepping, speed and breakpoints.
void addDebuggerCommands(Commands& commands, QMenu* menu, PlayTest& test);

}  // namespace loopgraph
