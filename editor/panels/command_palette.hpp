#pragma once

#include <QList>

class QAction;
class QWidget;

namespace loopgraph {

class Document;

/// A popup at the top of the window that finds an enabled action, a loop or a group by a few of its letters,
/// and a line of dialogue by its words.
void showCommandPalette(Document& document, const QList<QAction*>& actions, QWidget* window);

}  // namespace loopgraph
