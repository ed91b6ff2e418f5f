#include "editor/panels/asset_import.hpp"

#include <filesystem>

#include <QDir>
#include <QMimeData>
#include <QMimeDatabase>
#include <QUrl>

#include "core/assets/folder_listing.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/tools/templates/new_files.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

/// Throws unless a game can use the file.
void checkAsset(const fs::path& file, MediaKind kind) {
    const std::string fault = GameFolder(file).inspect(file.filename().native(), kind).fault;
    if (!fault.empty()) throw std::runtime_error(fault);
}

std::string copyIntoFolder(const Document& document, const fs::path& file, const fs::path& name,
                           MediaKind kind) {
    const fs::path folder = gameFolderOf(document.path().toStdString());
    if (liesIn(file, folder)) return file.lexically_relative(folder);
    const std::string bytes = readBytes(file);
    const auto holdsTheSame = [&](const std::string& path) {
        std::error_code error;
        return fs::file_size(folder / path, error) == bytes.size() && !fs::is_symlink(folder / path, error) &&
               unlessFileError([&] { return readBytes(folder / path); }) == bytes;
    };
    for (const std::string& path : listAssets(document, kind)) {
        if (holdsTheSame(path)) return path;
    }
    // A hidden file would be left out of the chooser's list.
    const std::string stem = concat(name.native().starts_with('.') ? "_" : "", name.stem().native());
    NewFiles written;
    for (int number = 1;; ++number) {
        std::string path = concat(stem, number == 1 ? "" : concat("_", number), name.extension().native());
        if (!holdsTheSame(path) && !written.createIfMissing(folder / path, bytes)) continue;
        written.keep();
        return path;
    }
}

}  // namespace

std::vector<DroppedAsset> droppedAssets(const QMimeData& dragged) {
    std::vector<DroppedAsset> assets;
    for (const QUrl& url : dragged.urls()) {
        if (!url.isLocalFile()) continue;
        const QString file = url.toLocalFile();
        const QString type = QMimeDatabase().mimeTypeForFile(file).name();
        if (type.startsWith("image/")) {
            assets.push_back({file, MediaKind::Image});
        } else if (type.startsWith("audio/") || type.endsWith("ogg")) {
            assets.push_back({file, MediaKind::Sound});
        } else if (type.contains("font") || file.endsWith(".otf", Qt::CaseInsensitive)) {
            assets.push_back({file, MediaKind::Font});
        }
    }
    return assets;
}

QStringList patternsOf(MediaKind kind) {
    if (kind == MediaKind::Image) return {"*.png", "*.jpg", "*.jpeg"};
    if (kind == MediaKind::Sound) return {"*.ogg", "*.oga", "*.wav"};
    return {"*.ttf", "*.otf"};
}

std::vector<std::string> listAssets(const Document& document, MediaKind kind) {
    if (document.path().isEmpty()) return {};
    // A game may have been saved straight into a home folder.
    int foldersLeft = 500;
    const auto enters = [&](const std::string&) { return foldersLeft-- > 0; };
    const QStringList patterns = patternsOf(kind);
    std::vector<std::string> paths;
    for (const std::string& path : listFiles(gameFolderOf(document.path().toStdString()), enters)) {
        if (patterns.contains("*" + toQt(fs::path(path).extension().native()), Qt::CaseInsensitive))
            paths.push_back(path);
    }
    return paths;
}

QString fileOf(const Document& document, const std::string& path) {
    return toQt((gameFolderOf(document.path().toStdString()) / path).native());
}

std::optional<std::string> importAsset(QWidget& parent, Document& document, const QString& file,
                                       MediaKind kind) {
    try {
        const fs::path given = file.toStdString();
        std::error_code error;
        const fs::path real = fs::canonical(given, error);
        if (error) throw FileError(concat(given.native(), ": Cannot read the file: ", error.message(), "."));
        checkAsset(real, kind);
        if (document.path().isEmpty()) emit document.folderNeeded();
        if (document.path().isEmpty()) return std::nullopt;
        return copyIntoFolder(document, real, given.filename(), kind);
    } catch (const std::runtime_error& error) {
        ask(parent, toQt(error.what()) + "\n\nThe game has not been changed.", QMessageBox::Ok,
            QMessageBox::Ok);
        return std::nullopt;
    }
}

}  // namespace loopgraph
