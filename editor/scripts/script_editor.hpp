#pragma once

#include <string>

#include <QPlainTextEdit>

namespace loopgraph {

class LuaHighlighter;

/// The text of one script. It gives back the byte-order mark and the line endings that it was given.
class ScriptEditor final : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit ScriptEditor(const std::string& bytes);

    /// An undo step, unless they are what it has. Bytes that editing would spoil make it read-only.
    void setBytes(const std::string& bytes);

    // Lines count from 1.

    int line() const { return textCursor().blockNumber() + 1; }
    void goToLine(int line);
    /// The mark moves with its line. 0 takes it away.
    void markError(int line);
    /// 0 for none.
    int errorLine() const { return error_.isNull() ? 0 : error_.blockNumber() + 1; }

    /// Marks each place where the text stands, in any letter case.
    void markMatches(const QString& text);

signals:
    void edited(const std::string& bytes);
    void findRequested();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* gutter, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QString text() const;
    void announceEdit();
    void showMarks();
    void placeGutter();
    void paintGutter();

    QWidget* gutter_;
    LuaHighlighter* highlighter_;
    std::string given_;
    QString givenText_;
    QString lineBreak_;
    std::string bytes_;
    QString sought_;
    QTextCursor error_;
    bool isLoading_ = false;
};

}  // namespace loopgraph
