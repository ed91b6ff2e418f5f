#pragma once

#include <map>
#include <optional>
#include <string>

#include <QWidget>

class QComboBox;
class QLabel;
class QStackedLayout;

namespace loopgraph {

class Document;
class ErrorBar;
class FindBar;
class ScriptEditor;
struct Loop;

/// Shows and edits the document's scripts, one at a time. While it is visible it follows the selected loop.
/// A path is one in the game's folder.
class ScriptPane final : public QWidget {
    Q_OBJECT

public:
    explicit ScriptPane(Document& document);

    /// Shows the file, or why it cannot.
    void open(const QString& path);
    /// Likewise, and comes to the front.
    void showLine(const QString& path, int line);
    /// Shows the loop's script or the source of its C++ body, or why it cannot.
    void openCodeOf(const Loop& loop);
    /// Empty if none is shown.
    const QString& path() const { return path_; }
    int line() const;

    /// Marks the line and goes there, unless the user is typing: then a click on the message does.
    /// It never takes the keyboard, as keys meant for a game would land in the script.
    void showError(const QString& path, int line, const QString& message);
    void clearError();

    /// Whether its dock is open, and in front of those that share its place.
    bool isInFront() const { return isInFront_; }
    void setInFront(bool isInFront);

signals:
    /// Its dock should come to the front.
    void showRequested();
    void pathChanged();
    void addRequested();
    void externalEditorRequested();

private:
    ScriptEditor* editorOf(const QString& path) const;
    ScriptEditor* makeEditor(const QString& path);
    void display(const QString& path, const QString& whyNone = {});
    void followSelection();
    void followFileChange(const QString& path);
    void listFiles(bool searchesFolder);
    void goToError();
    QLayout* makeHeader();
    QWidget* makeBlankPage();

    Document& document_;
    std::map<QString, ScriptEditor*> editors_;
    QString path_;
    QString errorPath_;
    std::optional<std::string> followed_;
    bool isInFront_ = false;
    QComboBox* chooser_ = nullptr;
    QWidget* externalEditor_ = nullptr;
    QWidget* add_ = nullptr;
    QLabel* notice_;
    QLabel* blank_;
    QStackedLayout* pages_;
    FindBar* find_;
    ErrorBar* errorBar_;
};

}  // namespace loopgraph
