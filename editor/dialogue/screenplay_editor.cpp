#include "editor/dialogue/screenplay_editor.hpp"

#include <algorithm>

#include <QAbstractItemView>
#include <QApplication>
#include <QCompleter>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

#include "editor/document/qt_text.hpp"
#include "editor/panels/asset_import.hpp"
#include "editor/shell/text_entry.hpp"

namespace loopgraph {
namespace {

constexpr int portraitMargin = 34;
constexpr int portraitPixels = 64;

}  // namespace

QString draggedImage(const QMimeData& dragged) {
    const std::vector<DroppedAsset> assets = droppedAssets(dragged);
    const auto image = std::ranges::find(assets, MediaKind::Image, &DroppedAsset::kind);
    return image == assets.end() ? QString() : image->file;
}

ScreenplayEditor::ScreenplayEditor()
    : highlighter_(new ScreenplayHighlighter(document(), *this)),
      completer_(new QCompleter(QStringList(), this)),
      margin_(new QWidget(this)),
      portraits_([this] {
          margin_->update();
          onPortraitsLoaded();
      }) {
    setName(*this, "screenplay");
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setFrameShape(NoFrame);
    setViewportMargins(portraitMargin, 0, 0, 0);
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.2);
    setFont(large);
    document()->setDocumentMargin(6);
    margin_->setObjectName("portraits");
    margin_->installEventFilter(this);
    completer_->setWidget(this);
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &ScreenplayEditor::complete);
    connect(this, &QPlainTextEdit::updateRequest, margin_, qOverload<>(&QWidget::update));
    // A problem is painted beyond the text, which Qt would not repaint.
    connect(this, &QPlainTextEdit::textChanged, viewport(), qOverload<>(&QWidget::update));
}

std::string ScreenplayEditor::paragraphs() const {
    // toPlainText() would turn no-break spaces into plain ones.
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

DialogueLines ScreenplayEditor::lines() const {
    return parseScreenplay(paragraphs(), context().cast);
}

void ScreenplayEditor::showLines(const DialogueLines& shown, std::unique_ptr<ScreenplayContext> context) {
    highlighter_->setContext(std::move(context));
    completer_->popup()->hide();
    if (lines() == shown) return highlighter_->rehighlight();
    const QString old = toQt(paragraphs());
    const QString text = toQt(writeScreenplay(shown, highlighter_->context().cast));
    const qsizetype sameStart = std::ranges::mismatch(old, text).in2 - text.begin();
    const qsizetype sameEnd =
        std::mismatch(old.rbegin(), old.rend() - sameStart, text.rbegin(), text.rend() - sameStart).second -
        text.rbegin();
    const int scrolled = verticalScrollBar()->value();
    setPlainText(text);
    verticalScrollBar()->setValue(scrolled);
    QTextCursor cursor = textCursor();
    cursor.setPosition(int(text.size() - sameEnd));
    setTextCursor(cursor);
}

QImage ScreenplayEditor::portraitOf(const std::string& path) {
    return path.empty() ? QImage() : portraits_.imageOf(path, portraitPixels);
}

std::size_t ScreenplayEditor::currentLine() const {
    std::size_t count = 0;
    for (QTextBlock block = textCursor().block(); block.isValid(); block = block.previous())
        count += block.userData() ? 1 : 0;
    return std::max<std::size_t>(count, 1) - 1;
}

void ScreenplayEditor::setCurrentLine(std::size_t line) {
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (!block.userData() || line-- > 0) continue;
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock);
        setTextCursor(cursor);
        return centerCursor();
    }
}

void ScreenplayEditor::setPortraitOfLine(const std::string& path) {
    const ReadParagraph* read = ReadParagraph::of(textCursor().block());
    if (!read) return;
    DialogueLine line = read->line;
    line.image = path;
    QTextCursor paragraph(textCursor().block());
    paragraph.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    paragraph.insertText(toQt(writeScreenplayLine(line, context().cast)));
}

ScreenplayEditor::Completions ScreenplayEditor::completionsAtCursor() const {
    static const QRegularExpression inBraces(R"(\{(\w*)$)");
    static const QRegularExpression inCondition(R"(^ *\[[^\]'"]*?(\w*)$)");
    static const QRegularExpression atStart(R"(^ *(?:\[[^\]]*\] *)?([^:\[{<]*)$)");
    Completions found{textCursor(), {}, {}};
    const QString paragraph = found.typed.block().text();
    const QString before = paragraph.left(found.typed.positionInBlock());
    const QString after = paragraph.mid(before.size());
    const QRegularExpressionMatch braces = inBraces.match(before);
    QRegularExpressionMatch match = braces.hasMatch() ? braces : inCondition.match(before);
    if (match.hasMatch()) {
        for (const std::string_view name : context().variables.names().texts()) found.words << toQt(name);
        if (braces.hasMatch() && !after.startsWith('}') && !after.startsWith(':')) found.closing = "}";
    } else if (match = atStart.match(before); match.hasMatch() && !after.contains(':')) {
        for (const auto& member : context().cast) found.words << toQt(member.first);
        for (const DialogueLine& line : lines()) found.words << toQt(line.who);
        found.words.removeAll(QString());
        found.words.removeDuplicates();
        found.closing = ": ";
    }
    found.words.sort(Qt::CaseInsensitive);
    found.typed.setPosition(found.typed.position() - int(match.capturedLength(1)), QTextCursor::KeepAnchor);
    return found;
}

void ScreenplayEditor::showCompletions(bool evenWithoutLetters) {
    const Completions found = completionsAtCursor();
    const QString typed = found.typed.selectedText();
    static_cast<QStringListModel*>(completer_->model())->setStringList(found.words);
    completer_->setCompletionPrefix(typed);
    const bool isWanted = evenWithoutLetters || !typed.isEmpty() || found.closing == "}";
    const bool isDone = completer_->completionCount() == 1 && completer_->currentCompletion() == typed &&
                        found.closing.isEmpty();
    if (!isWanted || isDone || completer_->completionCount() == 0) return completer_->popup()->hide();
    QRect place = cursorRect(found.typed).translated(viewport()->pos());
    place.setWidth(std::max(160, completer_->popup()->sizeHintForColumn(0) + 30));
    completer_->complete(place);
}

void ScreenplayEditor::complete(const QString& word) {
    Completions found = completionsAtCursor();
    found.typed.insertText(word + found.closing);
    setTextCursor(found.typed);
}

/// Enter takes only a word that was picked, since narration may begin as a speaker's name does.
bool ScreenplayEditor::takeCompletionKey(int key) {
    QAbstractItemView* popup = completer_->popup();
    if (!popup->isVisible() || (!isEnter(key) && key != Qt::Key_Tab && key != Qt::Key_Escape)) return false;
    QModelIndex chosen = popup->currentIndex();
    if (key == Qt::Key_Tab && !chosen.isValid()) chosen = popup->model()->index(0, 0);
    popup->hide();
    if (key != Qt::Key_Escape && chosen.isValid()) complete(chosen.data().toString());
    return key == Qt::Key_Escape || chosen.isValid();
}

bool ScreenplayEditor::event(QEvent* event) {
    if (event->type() == QEvent::KeyPress && takeCompletionKey(static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo)) {
            completer_->popup()->hide();
            event->ignore();
            return true;
        }
    }
    if (event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(highlighter_, &QSyntaxHighlighter::rehighlight, Qt::QueuedConnection);
    return QPlainTextEdit::event(event);
}

void ScreenplayEditor::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly()) return event->ignore();
    if (event->keyCombination() == (Qt::CTRL | Qt::Key_Space)) return showCompletions(true);
    if (event->matches(QKeySequence::InsertLineSeparator)) return insertPlainText("\\n");
    QPlainTextEdit::keyPressEvent(event);
    const bool isLetter = !event->text().isEmpty() && event->text()[0].isPrint();
    if (isLetter || (completer_->popup()->isVisible() && event->key() == Qt::Key_Backspace))
        return showCompletions(false);
    if (event->isAccepted()) completer_->popup()->hide();
}

bool ScreenplayEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != margin_) return QPlainTextEdit::eventFilter(watched, event);
    if (event->type() == QEvent::MouseButtonRelease && !isReadOnly()) {
        setTextCursor(cursorForPosition({0, static_cast<QMouseEvent*>(event)->pos().y()}));
        onPortraitClicked();
    }
    if (event->type() != QEvent::Paint) return false;
    QPainter painter(margin_);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.fillRect(margin_->rect(), palette().base());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF rect = blockBoundingGeometry(block).translated(contentOffset());
        if (rect.top() > height()) break;
        paintMargin(painter, block, rect);
    }
    return true;
}

/// Without a portrait, a dot shows where a line begins, as long ones wrap.
void ScreenplayEditor::paintMargin(QPainter& painter, const QTextBlock& block, const QRectF& rect) {
    const ReadParagraph* read = ReadParagraph::of(block);
    if (!read) return;
    const double side = fontMetrics().height() - 1;
    const QImage portrait = portraitOf(read->line.image);
    QRectF place({}, portrait.isNull() ? QSizeF(4, 4)
                                       : QSizeF(portrait.size()).scaled(side, side, Qt::KeepAspectRatio));
    place.moveCenter({portraitMargin - 2 - side / 2, rect.top() + side / 2 + 1});
    if (!portrait.isNull()) return painter.drawImage(place, portrait);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(read->problem ? read->problem->tone : Tone::Line, palette()));
    painter.drawEllipse(place);
}

void ScreenplayEditor::paintProblem(QPainter& painter, const QTextBlock& block, const QRectF& rect) const {
    const ReadParagraph* read = ReadParagraph::of(block);
    if (!read || !read->problem || block.layout()->lineCount() == 0) return;
    QRect room = block.layout()
                     ->lineAt(block.layout()->lineCount() - 1)
                     .naturalTextRect()
                     .translated(rect.topLeft())
                     .toRect();
    room = QRect(QPoint(room.right() + 24, room.top()), QPoint(viewport()->width() - 6, room.bottom()));
    if (room.width() > 60)
        drawElidedText(painter, room, toQt(read->problem->reason), colourOf(read->problem->tone, palette()));
}

void ScreenplayEditor::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    painter.setFont(QApplication::font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF rect = blockBoundingGeometry(block).translated(contentOffset());
        if (rect.top() > height()) break;
        paintProblem(painter, block, rect);
    }
}

void ScreenplayEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    margin_->setGeometry(0, 0, portraitMargin, height());
}

void ScreenplayEditor::contextMenuEvent(QContextMenuEvent* event) {
    if (event->reason() == QContextMenuEvent::Mouse && !textCursor().hasSelection())
        setTextCursor(cursorForPosition(event->pos()));
    QMenu* menu = createStandardContextMenu();
    for (QAction* action : menu->actions()) {
        if (action->objectName() == "edit-undo" || action->objectName() == "edit-redo")
            menu->removeAction(action);
    }
    menu->addSeparator();
    onContextMenu(*menu);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->popup(event->globalPos());
}

bool ScreenplayEditor::canInsertFromMimeData(const QMimeData* source) const {
    return source->hasText() || !draggedImage(*source).isEmpty();
}

void ScreenplayEditor::insertFromMimeData(const QMimeData* source) {
    if (const QString file = draggedImage(*source); !file.isEmpty()) return onImageDropped(file);
    insertPlainText(source->text().replace(QChar::LineSeparator, "\\n"));
    ensureCursorVisible();
}

}  // namespace loopgraph
