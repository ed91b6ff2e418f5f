#include "editor/window/file_menu.hpp"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QStandardPaths>
#include <QUndoStack>

#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/model/names.hpp"
#include "editor/document/document.hpp"
#include "editor/document/document_file.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/shell/banner.hpp"
#include "editor/shell/commands.hpp"
#include "editor/shell/standard_widgets.hpp"
#include "editor/shell/text_entry.hpp"
#include "editor/tools/exchange/diagram_file.hpp"
#include "editor/tools/templates/new_files.hpp"
#include "editor/tools/templates/templates.hpp"
#include "editor/window/import_notice.hpp"
#include "editor/window/save_copy.hpp"

namespace loopgraph {
namespace {

constexpr int mostRecentFiles = 10;
constexpr auto recentSetting = "recentFiles";
constexpr auto fileTopic = "file";

QString withGameSuffix(QString path) {
    if (path.endsWith(toQt(gameFileSuffix), Qt::CaseInsensitive)) return path;
    for (const QString half : {".json", ".loops"}) {
        if (path.endsWith(half, Qt::CaseInsensitive)) path.chop(half.size());
    }
    return path + toQt(gameFileSuffix);
}

/// All that lies in a game's folder counts as the game's, so it must not be the home folder or the desktop.
QString inFolderOfItsOwn(const QString& path) {
    const QFileInfo file(path);
    const auto holdsIt = [&](QStandardPaths::StandardLocation location) {
        return QDir(QStandardPaths::writableLocation(location)) == file.dir();
    };
    const bool isShared = holdsIt(QStandardPaths::HomeLocation) || holdsIt(QStandardPaths::DesktopLocation) ||
                          holdsIt(QStandardPaths::DocumentsLocation) ||
                          holdsIt(QStandardPaths::DownloadLocation);
    const QString name = toQt(gameNameOf(path.toStdString()));
    if (!isShared || file.exists() || !file.dir().mkpath(name)) return path;
    return file.dir().filePath(name + '/' + file.fileName());
}

QString scriptTopic(const QString& path) {
    return "script " + path;
}

QString conflictMessage(const QString& name) {
    return FileMenu::tr("%1 has changed on disk, and you have unsaved changes here.").arg(name);
}

QString gameFilter() {
    return FileMenu::tr("Games (*.loops.json);;All files (*)");
}

QString diagramFilter() {
    return FileMenu::tr("Graphviz and Mermaid (*.dot *.gv *.mmd *.mermaid *.md)");
}

}  // namespace

QString usualFolderOf(const Document& document) {
    const QString known = document.path().isEmpty() ? FileMenu::recentFiles().value(0) : document.path();
    return known.isEmpty() ? QDir::currentPath() : QFileInfo(known).absolutePath();
}

QString shownNameOf(const Document& document) {
    return document.path().isEmpty() ? FileMenu::tr("Untitled") : QFileInfo(document.path()).fileName();
}

FileMenu::FileMenu(QWidget& window, Document& document, Banner& banner)
    : window_(window),
      document_(document),
      banner_(banner),
      file_(new DocumentFile(document)),
      recovery_(document, *file_) {
    file_->start(emptyGame());
    connect(&document, &Document::wasReset, this, [this] {
        banner_.withdraw(fileTopic);
        banner_.withdraw(importTopic);
        importedFrom_.clear();
    });
    connect(file_, &DocumentFile::conflicted, this, &FileMenu::showConflict);
    connect(file_, &DocumentFile::reloaded, this, [this] {
        banner_.withdraw(fileTopic);
        emit reported(tr("The file changed on disk and was reloaded. Undo brings the old game back."));
    });
    connect(file_, &DocumentFile::lost, this, [this](const QString& reason) {
        if (hasFolder())
            banner_.post(fileTopic, reason + '\n' + tr("The editor still has the game as it was."));
    });
    connect(&document.scripts(), &OpenScripts::conflicted, this, &FileMenu::showScriptConflict);
    connect(&document.scripts(), &OpenScripts::changed, this, [this](const QString& path) {
        if (!document_.scripts().isModified(path)) banner_.withdraw(scriptTopic(path));
    });
    connect(&recovery_, &Recovery::failed, this, [this](const QString& reason) {
        emit reported(tr("Unsaved work cannot be kept against a crash. %1").arg(reason));
    });
}

void FileMenu::addCommands(Commands& commands, QMenu* menu) {
    commands.add(menu, {"new", tr("&New"), "Ctrl+N", [this] { start(emptyGame()); }});
    QMenu* templates = menu->addMenu(tr("New from &Template"));
    for (const GameTemplate& model : gameTemplates()) {
        templates->addAction(toQt(model.title), this, [this, &model] { start(model.makeGame()); });
    }
    commands.add(menu, {"open", tr("&Open…"), "Ctrl+O", [this] { askToOpen(); }});
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(recent); });
    commands.add(menu, {"import", tr("&Import Diagram…"), "", [this] { askToImport(); }});
    menu->addSeparator();
    commands.add(menu, {"save", tr("&Save"), "Ctrl+S", [this] { save(); }});
    commands.add(menu, {"save-as", tr("Save &As…"), "Ctrl+Shift+S", [this] { saveAs(); }});
}

bool FileMenu::open(const QString& path) {
    if (isDiagramName(path.toStdString()) && !QFileInfo(path).isDir()) return importFrom(path);
    if (!mayDiscard()) return false;
    if (!attempt(tr("The file cannot be opened."), [&] { file_->open(path); })) return false;
    addToRecent(document_.path());
    return true;
}

bool FileMenu::importFrom(const QString& path) {
    Imported imported;
    if (!attempt(tr("The diagram cannot be imported."),
                 [&] { imported = importDiagram(path.toStdString()); }))
        return false;
    if (!start(imported.game)) return false;
    document_.history().resetClean();
    importedFrom_ = QFileInfo(path).absoluteFilePath();
    showImportNotice(banner_, QFileInfo(path).fileName(), imported.remarks);
    return true;
}

bool FileMenu::start(const Game& game) {
    if (!mayDiscard()) return false;
    file_->start(game);
    return true;
}

bool FileMenu::save() {
    finishTyping();
    if (document_.path().isEmpty()) return saveAs();
    if (!hasFolder()) return false;
    if (file_->hasChangedOnDisk() && !mayOverwrite(shownNameOf(document_))) return false;
    return saveTo(document_.path());
}

bool FileMenu::hasFolder() {
    if (!file_->isFolderGone()) return true;
    banner_.post(fileTopic,
                 tr("The folder %1 has gone: it was renamed, moved or deleted. Save the game where its other "
                    "files are now.")
                     .arg(QFileInfo(document_.path()).path()),
                 {{tr("Save As…"), [this] { saveAs(); }}, {tr("Later")}});
    return false;
}

bool FileMenu::saveScripts() {
    if (!hasFolder()) return false;
    const QStringList conflicts = document_.scripts().inConflict();
    if (!conflicts.isEmpty() && !mayOverwrite(conflicts.join(", "))) return false;
    return attempt(tr("A script was not saved."), [&] { document_.scripts().save(); });
}

bool FileMenu::mayOverwrite(const QString& name) {
    return ask(window_, tr("Another program has changed %1. Overwrite its changes?").arg(name),
               QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Save;
}

bool FileMenu::saveAs() {
    finishTyping();
    const QString suffix = toQt(gameFileSuffix);
    QFileDialog dialog(&window_, tr("Save the Game"), usualFolderOf(document_), gameFilter());
    const QFileInfo diagram(importedFrom_);
    const QString newName = importedFrom_.isEmpty() ? toQt(idFrom(document_.game().title, "game"))
                                                    : diagram.dir().filePath(diagram.completeBaseName());
    if (file_->isFolderGone()) dialog.setDirectory(QFileInfo(usualFolderOf(document_)).path());
    // The usual folder would be another game's.
    if (document_.path().isEmpty() && !recentFiles().isEmpty()) dialog.setDirectory(QDir::homePath());
    dialog.selectFile(document_.path().isEmpty() ? newName + suffix : shownNameOf(document_));
    const QString path = askWhereToSave(dialog, [&](const QString& chosen) {
        if (document_.path().isEmpty()) return inFolderOfItsOwn(withGameSuffix(chosen));
        return chosen == document_.path() ? chosen : withGameSuffix(chosen);
    });
    if (path.isEmpty()) return false;
    const bool isCopy = QFileInfo::exists(document_.path()) && QFileInfo(path) != QFileInfo(document_.path());
    return isCopy ? saveCopy(path) : saveTo(path);
}

bool FileMenu::saveCopy(const QString& path) {
    const std::optional<CopyChoice> choice = askAboutCopy(window_, document_, path);
    NewFiles copies;
    if (!choice || !attempt(tr("A file cannot be copied, so the game was not saved."),
                            [&] { copyGameFiles(document_, choice->files, path, copies); }))
        return false;
    if (choice->isNewGame) document_.edit(tr("New Id"), [](Game& game) { game.id = newGameId(game.title); });
    const QString original = document_.path();
    const bool isSaved = saveTo(path);
    const bool hasMoved = document_.path() != original;
    if (hasMoved) copies.keep();
    // The original must not get the new id, and Undo must not give the copy the old one.
    if (choice->isNewGame) hasMoved ? document_.history().clear() : document_.history().undo();
    return isSaved;
}

bool FileMenu::saveTo(const QString& path) {
    if (!attempt(tr("The game was not saved."), [&] { file_->saveAs(path); })) return false;
    addToRecent(document_.path());
    if (!saveScripts()) return false;
    emit reported(tr("Saved %1").arg(document_.path()));
    return true;
}

bool FileMenu::mayDiscard() {
    finishTyping();
    if (!document_.isModified()) return true;
    QStringList names;
    if (!document_.history().isClean()) names << shownNameOf(document_);
    for (const auto& [path, text] : document_.scripts().unsaved()) names << path;
    const auto answer =
        ask(window_, tr("Save the changes to %1?").arg(names.join(", ")),
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileMenu::recover(Recovery::LostWork work) {
    if (!mayDiscard()) return;
    file_->recover(work.game, work.path, work.bases[""]);
    // Scripts need the folder, even if the game's own file is gone.
    if (!work.scripts.empty() && document_.path().isEmpty()) document_.setPath(work.path);
    for (const auto& [path, text] : work.scripts) document_.scripts().recover(path, text, work.bases[path]);
    recovery_.remove(work);
}

void FileMenu::reopen(const QString& path, const QString& unsavedWork) {
    if (const auto work = Recovery::lostWorkNamed(unsavedWork)) return recover(*work);
    if (!path.isEmpty()) open(path);
}

void FileMenu::offerRecovery() {
    std::optional<Recovery::LostWork> work = Recovery::findLostWork(document_.path());
    if (!work) return;
    const auto discard = [this, work] {
        recovery_.remove(*work);
        offerRecovery();
    };
    const QString name = work->path.isEmpty() ? tr("a new game") : work->path;
    banner_.post(
        "recovery", tr("The editor ended before changes to %1 were saved.").arg(name),
        {{tr("Recover"), [this, work] { recover(*work); }}, {tr("Discard"), discard}, {tr("Later")}});
}

void FileMenu::askToOpen() {
    const QString path = QFileDialog::getOpenFileName(&window_, tr("Open a Game"), usualFolderOf(document_),
                                                      gameFilter() + ";;" + diagramFilter());
    if (!path.isEmpty()) open(path);
}

void FileMenu::askToImport() {
    const QString path = QFileDialog::getOpenFileName(&window_, tr("Import a Diagram"),
                                                      usualFolderOf(document_), diagramFilter());
    if (!path.isEmpty()) importFrom(path);
}

void FileMenu::showConflict() {
    const auto reload = [this] { attempt(tr("The file cannot be reloaded."), [&] { file_->reload(); }); };
    const auto keep = [this] {
        attempt(tr("The file has changed again."), [&] { file_->keepOwnVersion(); });
    };
    banner_.post(fileTopic, conflictMessage(shownNameOf(document_)),
                 {{tr("Reload"), reload}, {tr("Keep Mine"), keep}});
}

void FileMenu::showScriptConflict(const QString& path) {
    banner_.post(scriptTopic(path), conflictMessage(path),
                 {{tr("Reload"), [this, path] { document_.scripts().reload(path); }},
                  {tr("Keep Mine"), [this, path] { document_.scripts().keepOwnVersion(path); }}});
}

QStringList FileMenu::recentFiles() {
    QStringList files = QSettings().value(recentSetting).toStringList();
    files.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return files;
}

void FileMenu::addToRecent(const QString& path) {
    QStringList files = QSettings().value(recentSetting).toStringList();
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue(recentSetting, files.mid(0, mostRecentFiles));
}

void FileMenu::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& path : recentFiles())
        menu->addAction(withoutMnemonics(path), this, [this, path] { open(path); });
    if (menu->isEmpty()) menu->addAction(tr("None yet"))->setEnabled(false);
}

bool FileMenu::attempt(const QString& heading, const std::function<void()>& work) {
    try {
        work();
        banner_.withdraw(fileTopic);
        return true;
    } catch (const FileError& error) {
        banner_.post(fileTopic, heading + '\n' + toQt(error.what()));
        emit failed(toQt(error.what()));
        return false;
    }
}

}  // namespace loopgraph
