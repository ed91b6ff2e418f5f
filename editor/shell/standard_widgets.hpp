#pragma once

#include <functional>

#include <QMessageBox>

class QFileDialog;
class QLabel;

namespace loopgraph {

/// A label that wraps, and never takes a user's text for markup.
QLabel* plainLabel(const QString& name = {});

QMessageBox::StandardButton ask(QWidget& window, const QString& text, QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton usual);

/// Runs the dialog, and returns the name that `complete` makes of the chosen one; or nothing, if the user
/// backs out. Qt's own default suffix comes too late for a native dialog to ask before a file is replaced.
QString askWhereToSave(QFileDialog& dialog, const std::function<QString(const QString&)>& complete);

}  // namespace loopgraph
