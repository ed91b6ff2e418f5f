#pragma once

#include <functional>

#include <QObject>

#include "editor/document/recovery.hpp"

class QMenu;

namespace loopgraph {

class Banner;
class Commands;
class DocumentFile;

/// New, open and save as the user meets them: the dialogs, the questions, and the notices about the file.
class FileMenu final : public QObject {
    Q_OBJECT

public:
    FileMenu(QWidget& window, Document& document, Banner& banner);

    void addCommands(Commands& commands, QMenu* menu);

    // Each asks before it would lose changes, and says whether it went through.
    /// A diagram gives a game that has no file yet.
    bool open(const QString& path);
    bool start(const Game& game);
    bool save();
    bool saveAs();
    bool saveScripts();
    bool mayDiscard();

    /// Offers the unsaved work of an editor that died, if there is any.
    void offerRecovery();

    // For an editor that another is about to replace.
    /// Writes the recovery copy now. False if it cannot.
    bool secureUnsavedWork() { return recovery_.flush(); }
    const QString& unsavedWorkName() const { return recovery_.name(); }
    /// Opens that copy if there is one, and else the file.
    void reopen(const QString& path, const QString& unsavedWork);

    void askToImport();

    static QStringList recentFiles();

signals:
    void reported(const QString& status);
    void failed(const QString& reason);

private:
    void recover(Recovery::LostWork work);
    void askToOpen();
    bool importFrom(const QString& path);
    bool saveCopy(const QString& path);
    bool saveTo(const QString& path);
    /// Offers Save As if the game's folder has gone.
    bool hasFolder();
    bool mayOverwrite(const QString& name);
    void showConflict();
    void showScriptConflict(const QString& path);
    void addToRecent(const QString& path);
    void fillRecent(QMenu* menu);
    /// Shows the FileError that the work throws, under that heading.
    bool attempt(const QString& heading, const std::function<void()>& work);

    QWidget& window_;
    Document& document_;
    Banner& banner_;
    DocumentFile* file_;
    Recovery recovery_;
    QString importedFrom_;
};

/// The file's name, for titles and questions.
QString shownNameOf(const Document& document);

/// Where a file dialog begins.
QString usualFolderOf(const Document& document);

}  // namespace loopgraph
