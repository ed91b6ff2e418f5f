#pragma once

#include <functional>
#include <memory>

#include <QTemporaryDir>
#include <QTest>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/window/main_window.hpp"

namespace loopgraph::test {

/// A real editor window on a folder of its own, worked by mouse and keys as a user would.
class EditorDriver {
public:
    /// An empty window.
    EditorDriver();
    /// Opens a file with those fields, as gameOf() takes them.
    explicit EditorDriver(std::string_view fields, const QString& name = "game.loops.json");

    /// Copies a file or a folder of the source tree, and opens the copy.
    void openCopy(std::string_view relative);

    MainWindow& window() const { return *window_; }
    Canvas& canvas() const { return window_->canvas(); }
    Document& document() const { return window_->document(); }
    const Game& game() const { return document().game(); }
    Game snapshot() const { return game(); }
    QString path(const QString& name) const { return folder_.filePath(name); }

    template <class Widget = QWidget>
    Widget* find(const QString& name) const {
        return window_->findChild<Widget*>(name);
    }

    /// These throw if the game has no loop or group of that id.
    Place place(std::string_view id) const;
    const Loop& loop(std::string_view id) const { return game().loops[place(id).index]; }
    bool has(std::string_view id) const;

    // Points are the canvas's own pixels.

    QPoint at(QPointF scene) const;
    QPoint centreOf(const Place& place) const;
    /// Where a loop, or a group's header, can be held.
    QPoint bodyOf(std::string_view id) const;
    QPoint rimOf(std::string_view id) const;

    void click(QPoint point, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton) const;
    void doubleClick(QPoint point) const;
    /// Presses at `from` and moves to `to`, but keeps the button down.
    void pull(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const;
    void letGo(QPoint point, Qt::KeyboardModifiers modifiers = {}) const;
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const;
    /// Clicks the visible button with that text.
    void clickButton(const QString& text) const;

    /// Chords, as in "Ctrl+A Del".
    void press(const QString& chords) const;
    void type(const QString& text) const;
    /// Types the text, then Enter.
    void enter(const QString& text) const;

    /// All that the notices above the canvas say.
    QString notices() const;

private:
    QPoint inWindow(QPoint point) const { return canvas().mapTo(window_.get(), point); }

    QTemporaryDir folder_;
    std::unique_ptr<MainWindow> window_;
};

QByteArray bytesOf(const QString& path);
void writeFile(const QString& path, const QByteArray& bytes);

// A dialog holds the test up, so its answer is given in advance.

void answerNextDialog(const std::function<void(QWidget&)>& answer, const char* className = "QWidget");
void answerNextQuestion(const QString& button, QString* question = nullptr);
void answerNextFileDialog(const QString& path);

}  // namespace loopgraph::test
