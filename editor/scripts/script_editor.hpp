#pragma once

#include <string>

#include <QPlainTextEdit>

namespace loopgraph {

class CodeHighlighter;

/// The text of one script or C++ file. Editing keeps its encoding and its line endings.
class ScriptEditor final : public QPlainTextEdit {
    Q_OBJECT

public:
    ScriptEditor(const std::string& bytes, bool isCpp);

    /// One undo step, unless nothing changes. Bytes that editing would damage make it read-only.
    void setBytes(const std::string& bytes);

    // Lines count from 1.

    int line() const { return textCursor().blockNumber() + 1; }
    void goToLine(int line);
    /// The mark moves with its line. 0 takes it away.
    void markError(int line);
    /// 0 for none.
    int errorLine() const { return error_.isNull() ? 0 : error_.blockNumber() + 1; }

    /// Marks each place where the text occurs, in any letter case.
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
    void emitEdit();
    void showMarks();
    void placeGutter();
    void paintGutter();

    bool isCpp_;
    QWidget* gutter_;
    CodeHighlighter* highlighter_;
    std::string loaded_;
    QString loadedText_;
    QString lineBreak_;
    std::string bytes_;
    QString searchText_;
    QTextCursor error_;
    bool isLoading_ = false;
};

}  // namespace loopgraph
