#include "editor/panels/text_field.hpp"

#include <algorithm>
#include <utility>

#include <QAbstractItemView>
#include <QAbstractTextDocumentLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStringListModel>
#include <QUuid>

#include "editor/panels/asset_import.hpp"
#include "editor/shell/text_entry.hpp"

namespace loopgraph {
namespace {

constexpr int mostLinesShown = 10;

}  // namespace

TextField::TextField(Binding binding, TextOptions options)
    : binding_(std::move(binding)), options_(std::move(options)) {
    setName(*this, binding_.name);
    setAcceptRichText(false);
    setUndoRedoEnabled(false);  // The document's history has it all.
    setTabChangesFocus(true);
    setFocusPolicy(Qt::StrongFocus);
    setFrameShape(NoFrame);
    setViewportMargins(3, 1, 3, 0);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(controlHeight(*this));
    viewport()->setAutoFillBackground(false);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](const QSizeF& size) {
                const int least = controlHeight(*this);
                setFixedHeight(std::clamp(qCeil(size.height()) + 1, least,
                                          least + (mostLinesShown - 1) * fontMetrics().height()));
            });
    connect(this, &QTextEdit::textChanged, this, &TextField::onTextChanged);
}

std::string TextField::text() const {
    // toPlainText() would turn no-break spaces into plain ones.
    return document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, '\n')
        .replace(QChar::LineSeparator, '\n')
        .toStdString();
}

void TextField::refresh() {
    const std::optional<std::string> value = binding_.read();
    const bool differs = !std::exchange(isBound_, true) || value != value_;
    value_ = value;
    const QString placeholder = value ? options_.placeholder() : "Mixed";
    if (placeholder != placeholderText()) setPlaceholderText(placeholder);
    if (isWriting_) return;
    if (differs) showValue();
    validate();
}

void TextField::showValue() {
    isPending_ = false;
    refusal_.reset();
    series_.clear();
    hideCompletions();
    if (text() == value_.value_or("")) return;
    const QScopedValueRollback showing(isSettingText_, true);
    setPlainText(toQt(value_.value_or("")));
    if (hasFocus()) moveCursor(QTextCursor::End);
}

void TextField::unbind() {
    isBound_ = isPending_ = isWriting_ = false;
    hideCompletions();
}

void TextField::onTextChanged() {
    if (isSettingText_ || !isBound_) return;
    isPending_ = true;
    refusal_.reset();
    if (options_.mode == TextMode::Name) {
        validate();
    } else {
        if (series_.isEmpty()) {
            series_ = QUuid::createUuid().toString();
            valueBeforeTyping_ = value_;
        }
        apply(QString(series_));
    }
    FormRow::showProblemOf(*this);
}

void TextField::apply(const QString& series) {
    isWriting_ = true;
    isPending_ = false;
    const auto refusal = binding_.write(text(), series);
    // On the way to a refused "2000", the game was given 2, 20 and 200, none of which was meant.
    if (refusal && !series.isEmpty() && valueBeforeTyping_) binding_.write(*valueBeforeTyping_, series);
    if (!std::exchange(isWriting_, false)) return;
    refusal_ = refusal;
    isPending_ = refusal.has_value();
    validate();
}

void TextField::commit() {
    if (isPending_) apply({});
    if (!isBound_) return;
    if (!isPending_) showValue();
    validate();
    FormRow::showProblemOf(*this);
}

void TextField::revert() {
    showValue();
    validate();
    FormRow::showProblemOf(*this);
}

void TextField::validate() {
    const std::string source = text();
    const bool hadProblem = problem_.has_value();
    problem_.reset();
    if (refusal_) {
        problem_ = {.reason = refusal_->toStdString(), .isRefusal = true};
    } else if (options_.assist.check && value_) {
        problem_ = options_.assist.check(source);
    }
    if (!hadProblem && !problem_) return;
    QList<ExtraSelection> marks;
    if (problem_ && problem_->length > 0) {
        const auto positionOf = [&](std::size_t byte) {
            return static_cast<int>(toQt(source.substr(0, byte)).size());
        };
        ExtraSelection& faulty = marks.emplace_back(ExtraSelection{QTextCursor(document()), {}});
        faulty.cursor.setPosition(positionOf(problem_->begin));
        faulty.cursor.setPosition(positionOf(problem_->begin + problem_->length), QTextCursor::KeepAnchor);
        faulty.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        faulty.format.setUnderlineColor(colourOf(problem_->tone, palette()));
    }
    setExtraSelections(marks);
    setAccessibleDescription(problem_ ? toQt(problem_->reason) : "");
    update();
}

/// The part of the text that a completion would replace; null where there is nothing to complete.
QTextCursor TextField::wordAtCursor() const {
    QTextCursor word = textCursor();
    word.select(QTextCursor::Document);
    if (options_.assist.span == TextAssist::CompletionSpan::Whole) return word;
    const auto isLetter = [this](int at) { return isIdentifierPart(document()->characterAt(at).toLatin1()); };
    word.setPosition(textCursor().position());
    while (isLetter(word.position() - 1)) word.setPosition(word.position() - 1);
    const QChar before = document()->characterAt(word.position() - 1);
    while (isLetter(word.position())) word.setPosition(word.position() + 1, QTextCursor::KeepAnchor);
    if (const int start = word.selectionStart() - 3; start >= 0 && toPlainText().mid(start, 3) == "at(") {
        // `at(ID)` is completed as one word.
        const int end = word.selectionEnd() + (document()->characterAt(word.selectionEnd()) == ')' ? 1 : 0);
        word.setPosition(start);
        word.setPosition(end, QTextCursor::KeepAnchor);
    }
    const bool isName = options_.assist.span == TextAssist::CompletionSpan::Braces
                            ? before == '{'
                            : before != '\'' && before != '"';
    return isName ? word : QTextCursor();
}

void TextField::showCompletions(bool all) {
    if (!isBound_ || !options_.assist.words) return;
    const QTextCursor word = wordAtCursor();
    const QString typed = word.selectedText();
    const TextAssist::CompletionSpan span = options_.assist.span;
    if (word.isNull() ||
        (!all && span == TextAssist::CompletionSpan::Name && (typed.isEmpty() || typed[0].isDigit())))
        return hideCompletions();
    if (!completer_) {
        completer_ = new QCompleter(QStringList(), this);
        completer_->setWidget(this);
        completer_->setCaseSensitivity(Qt::CaseInsensitive);
        completer_->setFilterMode(Qt::MatchContains);
        connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
                &TextField::insertCompletion);
    }
    QStringList words;
    for (const std::string& candidate : options_.assist.words()) words << toQt(candidate);
    std::stable_partition(words.begin(), words.end(),
                          [&](const QString& each) { return each.startsWith(typed, Qt::CaseInsensitive); });
    static_cast<QStringListModel*>(completer_->model())->setStringList(words);
    completer_->setCompletionPrefix(all && span == TextAssist::CompletionSpan::Whole ? "" : typed);
    if (completer_->completionCount() == 1 && completer_->currentCompletion() == typed)
        return hideCompletions();
    completer_->complete();
    // Enter and Tab replace only a text that is of no use as it stands.
    const bool isIncomplete =
        span == TextAssist::CompletionSpan::Braces || (problem_ && problem_->tone == Tone::Error);
    if (isIncomplete && !typed.isEmpty() && !words.contains(typed))
        completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
}

void TextField::insertCompletion(const QString& word) {
    QTextCursor typed = wordAtCursor();
    if (typed.isNull()) return;
    const bool lacksBrace = options_.assist.span == TextAssist::CompletionSpan::Braces &&
                            document()->characterAt(typed.selectionEnd()) != '}';
    typed.insertText(lacksBrace ? word + '}' : word);
    setTextCursor(typed);
}

/// QCompleter hands every key but the arrows to the field first.
bool TextField::handleCompletionKey(int key) {
    if (!showsCompletions() || (!isEnter(key) && key != Qt::Key_Tab && key != Qt::Key_Escape)) return false;
    const QModelIndex chosen = completer_->popup()->currentIndex();
    hideCompletions();
    if (key != Qt::Key_Escape && chosen.isValid()) insertCompletion(chosen.data().toString());
    return key == Qt::Key_Escape || chosen.isValid();
}

void TextField::hideCompletions() {
    if (completer_) completer_->popup()->hide();
}

bool TextField::showsCompletions() const {
    return completer_ && completer_->popup()->isVisible();
}

bool TextField::event(QEvent* event) {
    switch (event->type()) {
        case QEvent::Paint: {
            QPainter painter(this);
            drawFieldFrame(painter, *this, problem_ ? std::optional(problem_->tone) : std::nullopt);
            return true;
        }
        case QEvent::ShortcutOverride:
            event->setAccepted(overrideShortcut(*static_cast<QKeyEvent*>(event)));
            return true;
        case QEvent::KeyPress:
            if (handleCompletionKey(static_cast<QKeyEvent*>(event)->key())) return true;
            break;
        case QEvent::Hide: hideCompletions(); break;
        default: break;
    }
    return QTextEdit::event(event);
}

bool TextField::overrideShortcut(QKeyEvent& event) {
    const int key = event.key();
    if (event.matches(QKeySequence::Undo)) return isPending_;
    if (event.matches(QKeySequence::Redo)) return false;
    if (key == Qt::Key_Escape) return isPending_ || showsCompletions();
    if (key == Qt::Key_Space && event.modifiers() == Qt::ControlModifier) return true;
    QTextEdit::event(&event);
    const bool isFunctionKey = key >= Qt::Key_F1 && key <= Qt::Key_F35;
    const bool isChord = event.modifiers().testFlag(Qt::ControlModifier) && key < Qt::Key_Escape;
    // Whatever the shortcut does, it must see the name as it was typed.
    if (!event.isAccepted() && isPending_ && (isFunctionKey || isChord)) commit();
    return event.isAccepted();
}

void TextField::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (isPending_ && (key == Qt::Key_Escape || event->matches(QKeySequence::Undo))) return revert();
    if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) return showCompletions(true);
    if (key == Qt::Key_Down && options_.assist.words &&
        options_.assist.span == TextAssist::CompletionSpan::Whole)
        return showCompletions(true);
    if (isEnter(key) && options_.mode != TextMode::Lines) {
        commit();
        if (!isPending_) selectAll();
        // A dialog takes it for its default button.
        return event->setAccepted(isPending_);
    }
    const std::string old = text();
    QTextEdit::keyPressEvent(event);
    if (text() != old) return showCompletions(false);
    if (event->isAccepted()) hideCompletions();
}

void TextField::mouseReleaseEvent(QMouseEvent* event) {
    QTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && options_.assist.span == TextAssist::CompletionSpan::Whole)
        showCompletions(true);
}

void TextField::focusInEvent(QFocusEvent* event) {
    QTextEdit::focusInEvent(event);
    const Qt::FocusReason reason = event->reason();
    if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason ||
        reason == Qt::ShortcutFocusReason) {
        options_.mode == TextMode::Lines ? moveCursor(QTextCursor::End) : selectAll();
    }
    update();
}

void TextField::focusOutEvent(QFocusEvent* event) {
    if (showsCompletions() && event->reason() == Qt::PopupFocusReason) return;
    QTextEdit::focusOutEvent(event);
    hideCompletions();
    update();
    const bool comesBack =
        event->reason() == Qt::PopupFocusReason || event->reason() == Qt::ActiveWindowFocusReason;
    if (!comesBack) moveCursor(QTextCursor::Start);
    if (isPending_ || (!comesBack && !series_.isEmpty())) commit();
}

bool TextField::canInsertFromMimeData(const QMimeData* source) const {
    // An image, a sound or a font is for the panel around the field.
    return droppedAssets(*source).empty() && QTextEdit::canInsertFromMimeData(source);
}

void TextField::insertFromMimeData(const QMimeData* source) {
    QString pasted = source->text().remove('\r');
    if (options_.mode != TextMode::Lines) pasted = pasted.split('\n', Qt::SkipEmptyParts).join(' ');
    insertPlainText(pasted);
}

}  // namespace loopgraph
