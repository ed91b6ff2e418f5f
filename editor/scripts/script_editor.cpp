#include "editor/scripts/script_editor.hpp"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

#include "core/format/source.hpp"
#include "core/format/text_encoding.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/panels/panel_style.hpp"
#include "editor/scripts/code_highlighter.hpp"
#include "editor/scripts/indenting.hpp"
#include "editor/shell/appearance.hpp"
#include "editor/shell/text_entry.hpp"

namespace loopgraph {
namespace {

constexpr int gutterMargin = 8;
constexpr qsizetype mostMatchesMarked = 500;

std::optional<QString> decode(const std::string& bytes) {
    return unlessFileError([&] { return toQt(Source("", bytes).text()); });
}

QString firstLineBreak(const QString& text) {
    static const QRegularExpression lineBreak("\r\n|\r|\n");
    const QRegularExpressionMatch first = lineBreak.match(text);
    return first.hasMatch() ? first.captured() : "\n";
}

/// Replaces only the bytes that differ from the text, which preserves mixed line breaks.
std::string applyEdit(const std::string& bytes, const QString& text, const QString& lineBreak) {
    const QString old = toQt(decodeText("", bytes));
    const auto isSame = [](QChar was, QChar is) { return was == is || (was == '\r' && is == '\n'); };
    QStringView removed = old;
    QStringView added = text;
    for (; !removed.empty() && !added.empty() && isSame(removed.front(), added.front()); added = added.mid(1))
        removed = removed.mid(removed.startsWith(u"\r\n") ? 2 : 1);
    const qsizetype start = old.size() - removed.size();
    for (; !removed.empty() && !added.empty() && isSame(removed.back(), added.back()); added.chop(1))
        removed.chop(removed.endsWith(u"\r\n") ? 2 : 1);
    const QString edited =
        QString(old).replace(start, removed.size(), added.toString().replace('\n', lineBreak));
    return encodeTextLike(bytes, edited.toStdString());
}

bool isCommentKey(const QKeyEvent& event) {
    return event.key() == Qt::Key_Slash && event.modifiers().testFlag(Qt::ControlModifier);
}

QTextEdit::ExtraSelection tint(const QTextCursor& where, QColor colour, float opacity) {
    QTextEdit::ExtraSelection mark{where, {}};
    colour.setAlphaF(opacity);
    mark.format.setBackground(colour);
    mark.format.setProperty(QTextFormat::FullWidthSelection, !where.hasSelection());
    return mark;
}

}  // namespace

ScriptEditor::ScriptEditor(const std::string& bytes, bool isCpp)
    : isCpp_(isCpp), gutter_(new QWidget(this)), highlighter_(new CodeHighlighter(document(), isCpp)) {
    QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    code.setPointSizeF(font().pointSizeF());
    setFont(code);
    setTabStopDistance(4 * QFontMetricsF(code).horizontalAdvance(' '));
    setFrameShape(NoFrame);
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::blockCountChanged, this, &ScriptEditor::placeGutter);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &ScriptEditor::showMarks);
    connect(this, &QPlainTextEdit::textChanged, this, &ScriptEditor::emitEdit);
    setBytes(bytes);
    document()->clearUndoRedoStacks();
    moveCursor(QTextCursor::Start);
}

QString ScriptEditor::text() const {
    // Not toPlainText(), which makes ordinary spaces of those that do not break.
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void ScriptEditor::setBytes(const std::string& bytes) {
    if (bytes == bytes_) return;
    const QScopedValueRollback loading(isLoading_, true);
    loaded_ = bytes_ = bytes;
    const std::optional<QString> decoded = decode(bytes);
    loadedText_ = decoded.value_or(toQt(bytes));
    if (decoded) lineBreak_ = firstLineBreak(toQt(decodeText("", bytes)));
    const int position = textCursor().position();
    const int scrolled = verticalScrollBar()->value();
    QTextCursor cursor(document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(loadedText_);
    cursor.setPosition(std::min(position, cursor.position()));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scrolled);
    setReadOnly(!decoded || text() != loadedText_);
    markError(0);
}

void ScriptEditor::emitEdit() {
    if (isLoading_ || isReadOnly()) return;
    const QString now = text();
    const std::string bytes = now == loadedText_ ? loaded_ : applyEdit(bytes_, now, lineBreak_);
    if (std::exchange(bytes_, bytes) != bytes) emit edited(bytes);
}

void ScriptEditor::goToLine(int line) {
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
}

void ScriptEditor::markError(int line) {
    error_ = line > 0 ? QTextCursor(document()->findBlockByNumber(std::min(line, blockCount()) - 1))
                      : QTextCursor();
    showMarks();
}

void ScriptEditor::markMatches(const QString& text) {
    searchText_ = text;
    showMarks();
}

void ScriptEditor::showMarks() {
    QList<QTextEdit::ExtraSelection> marks;
    if (!textCursor().hasSelection()) marks << tint(textCursor(), palette().text().color(), 0.045F);
    if (!error_.isNull()) marks << tint(error_, colourOf(Tone::Error, palette()), 0.2F);
    for (QTextCursor match = document()->find(searchText_);
         !match.isNull() && marks.size() < mostMatchesMarked; match = document()->find(searchText_, match)) {
        marks << tint(match, colourOf(Tone::Warning, palette()), 0.3F);
    }
    setExtraSelections(marks);
    gutter_->update();
}

bool ScriptEditor::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::Show) {
        highlighter_->setDark(isDark(palette()));
        showMarks();
    } else if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = static_cast<QKeyEvent&>(*event);
        if (key.matches(QKeySequence::Find) || isCommentKey(key)) {
            event->accept();
            return true;
        }
    }
    return QPlainTextEdit::event(event);
}

void ScriptEditor::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Find)) return emit findRequested();
    if (isReadOnly()) return QPlainTextEdit::keyPressEvent(event);
    const QString typed = event->text();
    const bool isPlain =
        !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    QTextCursor cursor = textCursor();
    if (isEnter(event->key()) || typed == "\n") {
        breakLine(cursor);
    } else if (event->key() == Qt::Key_Tab) {
        indent(cursor);
    } else if (event->key() == Qt::Key_Backtab) {
        unindent(cursor);
    } else if (isCommentKey(*event)) {
        toggleComment(cursor, isCpp_ ? "//" : "--");
    } else if (isPlain && !typed.isEmpty() && typed.front().isPrint()) {
        typeAndAlign(cursor, typed);
    } else {
        return QPlainTextEdit::keyPressEvent(event);
    }
    setTextCursor(cursor);
}

void ScriptEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void ScriptEditor::placeGutter() {
    const int wide =
        fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + 2 * gutterMargin;
    if (viewportMargins().left() != wide) setViewportMargins(wide, 0, 0, 0);
    gutter_->setGeometry(0, 0, wide, height());
}

bool ScriptEditor::eventFilter(QObject* gutter, QEvent* event) {
    if (gutter == gutter_ && event->type() == QEvent::Paint) paintGutter();
    return QPlainTextEdit::eventFilter(gutter, event);
}

void ScriptEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.setFont(font());
    painter.fillRect(gutter_->rect(), palette().base());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > gutter_->height()) return;
        const int number = block.blockNumber() + 1;
        const Tone usual = number == line() ? Tone::Normal : Tone::Quiet;
        painter.setPen(colourOf(number == errorLine() ? Tone::Error : usual, palette()));
        painter.drawText(QRectF(0, top, gutter_->width() - gutterMargin, fontMetrics().height()),
                         Qt::AlignRight, QString::number(number));
    }
}

}  // namespace loopgraph
