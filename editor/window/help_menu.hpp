#pragma once

class QMenu;
class QWidget;

namespace loopgraph {

class Commands;

/// The manual, the list of keys and gestures, and the About box.
void addHelpCommands(Commands& commands, QMenu* menu, QWidget& window);

}  // namespace loopgraph
