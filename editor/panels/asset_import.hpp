#pragma once

#include <optional>
#include <string>
#include <vector>

#include <QString>

#include "core/model/files.hpp"

class QMimeData;
class QWidget;

// Bringing images, sounds and fonts into a game's folder.

namespace loopgraph {

class Document;

struct DroppedAsset {
    QString file;
    MediaKind kind;
};

/// The local files among the dragged ones that are images, sounds or fonts, in any format.
std::vector<DroppedAsset> droppedAssets(const QMimeData& dragged);

/// As in `*.png`.
QStringList patternsOf(MediaKind kind);

/// The files of that kind in the game's folder, by their paths in it.
std::vector<std::string> listAssets(const Document& document, MediaKind kind);

/// The absolute path of a file in the game's folder.
QString fileOf(const Document& document, const std::string& path);

/// Gives the path in the game's folder of that file, or of one with the same contents, or else of a new copy.
/// Nothing is overwritten. A game without a folder asks to be saved first. Gives nothing if the user backs
/// out, or after telling the user why the file cannot be used.
std::optional<std::string> importAsset(QWidget& parent, Document& document, const QString& file,
                                       MediaKind kind);

}  // namespace loopgraph
