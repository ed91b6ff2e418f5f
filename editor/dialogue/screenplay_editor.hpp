#pragma once

#include <functional>

#include <QPlainTextEdit>

#include "editor/diagram/thumbnails.hpp"
#include "editor/dialogue/screenplay_highlighter.hpp"

class QCompleter;
class QMenu;

namespace loopgraph {

/// The text of the dialogue pane, with each line's portrait before it and its problem after it. It knows no
/// document, and has no history of its own.
class ScreenplayEditor final : public QPlainTextEdit {
public:
    ScreenplayEditor();

    const ScreenplayContext& context() const { return highlighter_->context(); }
    /// The text stays as it was typed if it still reads as these lines. Else the cursor goes to the change.
    void showLines(const DialogueLines& shown, std::unique_ptr<ScreenplayContext> context);
    DialogueLines lines() const;
    /// Call it when a file has changed.
    void reloadPortraits() { portraits_.setFiles(context().files); }
    QImage portraitOf(const std::string& path);

    /// The index of the cursor's line, or in a blank paragraph of the line before.
    std::size_t currentLine() const;
    void setCurrentLine(std::size_t line);
    /// Rewrites the cursor's line, as if the user had.
    void setPortraitOfLine(const std::string& path);

    std::function<void()> onPortraitsLoaded;
    std::function<void()> onPortraitClicked;
    std::function<void(QMenu&)> onContextMenu;
    /// The cursor is at the line that the file was dropped on.
    std::function<void(const QString& file)> onImageDropped;

private:
    /// The words that fit at the cursor, and what they would replace.
    struct Completions {
        QTextCursor typed;
        QStringList words;
        QString closing;
    };

    Completions completionsAtCursor() const;
    void showCompletions(bool evenWithoutLetters);
    void complete(const QString& word);
    bool takeCompletionKey(int key);
    void paintMargin(QPainter& painter, const QTextBlock& block, const QRectF& rect);
    void paintProblem(QPainter& painter, const QTextBlock& block, const QRectF& rect) const;
    std::string paragraphs() const;

    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

    ScreenplayHighlighter* highlighter_;
    QCompleter* completer_;
    QWidget* margin_;
    Thumbnails portraits_;
};

/// The first image among the dragged files; empty if there is none.
QString draggedImage(const QMimeData& dragged);

}  // namespace loopgraph
