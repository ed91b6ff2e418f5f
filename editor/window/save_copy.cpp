#include "editor/window/save_copy.hpp"

#include <QCheckBox>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>

#include "core/assets/data_references.hpp"
#include "core/assets/folder_listing.hpp"
#include "core/assets/game_assets.hpp"
#include "core/disk/game_file.hpp"
#include "editor/document/document.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/banner.hpp"
#include "editor/tools/templates/new_files.hpp"

namespace loopgraph {
namespace {

bool haveSameBytes(const QString& path, const QString& otherPath) {
    QFile file(path);
    QFile other(otherPath);
    return file.size() == other.size() && file.open(QFile::ReadOnly) && other.open(QFile::ReadOnly) &&
           file.readAll() == other.readAll();
}

/// The files that the game uses, with their licence texts and its tests.
std::set<std::string> filesOfGame(const Document& document) {
    const std::string gamePath = document.path().toStdString();
    const std::filesystem::path folder = gameFolderOf(gamePath);
    const GameAssets assets = findGameAssets(document.game(), gamePath, *document.files());
    std::set<std::string> paths;
    for (const auto& [path, asset] : assets.used) paths.insert(path);
    for (const std::string& path : licenceTextsFor(assets, folder)) paths.insert(path);
    for (const std::string& path : playFilesOf(gamePath))
        paths.insert("tests" / std::filesystem::path(path).filename());
    if (!hasCppBodies(document.game())) return paths;
    // Nothing here shows which images, sounds and maps the C++ loads.
    const auto isNoOtherGame = [&](const std::string& subfolder) {
        return QDir(folder / subfolder).entryList({"*.loops.json"}).isEmpty();
    };
    std::map<std::string, std::string> loadable;
    for (const std::string& path : listFiles(folder, isNoOtherGame)) {
        if (hasMediaExtension(path) || hasDataExtension(path)) loadable[path];
    }
    for (const auto& [path, asset] : findGameAssets({}, gamePath, *document.files(), loadable).used)
        paths.insert(path);
    return paths;
}

}  // namespace

std::optional<CopyChoice> askAboutCopy(QWidget& window, const Document& document, const QString& path) {
    const QDir from(gameFolderOf(document.path().toStdString()));
    const QDir to(gameFolderOf(path.toStdString()));
    QStringList missing;
    QStringList different;
    for (const std::string& each : from == to ? std::set<std::string>() : filesOfGame(document)) {
        const QString file = toQt(each);
        if (!from.exists(file)) continue;
        if (!to.exists(file)) {
            missing << file;
        } else if (!haveSameBytes(from.filePath(file), to.filePath(file))) {
            different << file;
        }
    }

    QStringList lines{
        QObject::tr("Is the copy a new game?"),
        QObject::tr("A new game gets an id of its own, so its players start with an empty save. "
                    "Another version of the same game keeps the id, and shares their saves.")};
    if (!missing.isEmpty()) lines << QObject::tr("The new folder lacks %1.").arg(firstFewOf(missing));
    if (!different.isEmpty()) {
        lines << QObject::tr(
                     "The new folder has other files called %1. They stay, and the game will use them.")
                     .arg(firstFewOf(different));
    }
    QMessageBox box(different.isEmpty() ? QMessageBox::Question : QMessageBox::Warning, "loopgraph",
                    lines.join("\n\n"), QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    QPushButton* newGame = box.addButton(QObject::tr("&New Game"), QMessageBox::YesRole);
    const QPushButton* sameGame = box.addButton(QObject::tr("&Same Game"), QMessageBox::NoRole);
    box.setDefaultButton(newGame);
    if (!missing.isEmpty()) {
        box.setCheckBox(new QCheckBox(QObject::tr("&Copy the game's scripts, assets and tests there")));
        box.checkBox()->setChecked(true);
    }
    box.exec();
    if (box.clickedButton() != newGame && box.clickedButton() != sameGame) return std::nullopt;
    if (box.checkBox() && !box.checkBox()->isChecked()) missing.clear();
    return CopyChoice{box.clickedButton() == newGame, missing};
}

void copyGameFiles(const Document& document, const QStringList& files, const QString& path,
                   NewFiles& written) {
    const std::filesystem::path from = gameFolderOf(document.path().toStdString());
    const std::filesystem::path to = gameFolderOf(path.toStdString());
    for (const QString& file : files) written.copy(from / file.toStdString(), to / file.toStdString());
}

}  // namespace loopgraph
