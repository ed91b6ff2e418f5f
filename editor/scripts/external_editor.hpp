#pragma once

#include <optional>

#include <QString>

class QWidget;

namespace loopgraph {

/// By the command that the user has chosen, or else by the desktop's choice. Gives the reason if it cannot.
std::optional<QString> openInExternalEditor(const QString& file, int line);

/// Asks for that command, and remembers it. False if the user cancels.
bool chooseExternalEditor(QWidget& window);

}  // namespace loopgraph
