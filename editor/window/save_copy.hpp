#pragma once

#include <optional>

#include <QStringList>

class QWidget;

// What Save As does beyond writing the game's file.

namespace loopgraph {

class Document;
class NewFiles;

struct CopyChoice {
    bool isNewGame = false;  ///< It gets an id, and so a save, of its own.
    QStringList files;       ///< To be copied to the new folder.
};

/// Asks whether the copy at `path` is a new game, and whether to copy its files. Nothing on cancel.
std::optional<CopyChoice> askAboutCopy(QWidget& window, const Document& document, const QString& path);

/// Overwrites nothing. Throws FileError.
void copyGameFiles(const Document& document, const QStringList& files, const QString& path,
                   NewFiles& written);

}  // namespace loopgraph
