#pragma once

class QMenu;
class QWidget;

// The parts of the menus that keep no state. Each has a file of its own.

namespace loopgraph {

class Banner;
class Canvas;
class Commands;
class Document;
class FileMenu;
class PlayDocks;

/// Pausing, stepping, speed and breakpoints.
void addDebuggerCommands(Commands& commands, QMenu* menu, PlayDocks& docks);

/// Suggests stubs whenever a layout leaves many long arrows to one loop.
void suggestStubsAfterLayout(Canvas& canvas, Banner& banner);

/// Write Dialogue, Add Continue, Add Options and the storyboard's switch.
void addStoryCommands(Canvas& canvas, Commands& commands, QMenu* insert, QMenu* view);

/// Tells the user when an edit has made the file version 2, if that has renamed any of their fields.
void announceUpgrades(Document& document, Banner& banner);

void addExportDiagram(QWidget& window, Commands& commands, QMenu* menu, Document& document, FileMenu& files,
                      Banner& banner);

void addExportGame(QWidget& window, Commands& commands, QMenu* menu, Document& document, FileMenu& files,
                   Banner& banner);

/// The manual, the list of keys and gestures, and the About box.
void addHelpCommands(Commands& commands, QMenu* menu, QWidget& window);

}  // namespace loopgraph
