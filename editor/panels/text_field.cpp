#include "editor/panels/text_field.hpp"

#include <utility>

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QUuid>

#include "editor/shell/typing.hpp"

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
    connect(this, &QTextEdit::textChanged, this, &TextField::noticeTyping);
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
    const bool differs = !std::exchange(isCurrent_, true) || value != known_;
    known_ = value;
    const QString placeholder = value ? options_.placeholder() : "Mixed";
    if (placeholder != placeholderText()) setPlaceholderText(placeholder);
    if (isWriting_) return;
    if (differs) showKnown();
    mark();
}

void TextField::showKnown() {
    isUnapplied_ = false;
    refusal_.reset();
    series_.clear();
    offer_.hide();
    if (text() == known_.value_or("")) return;
    const QScopedValueRollback showing(isShowing_, true);
    setPlainText(toQt(known_.value_or("")));
    if (hasFocus()) moveCursor(QTextCursor::End);
}

void TextField::forget() {
    isCurrent_ = isUnapplied_ = isWriting_ = false;
    offer_.hide();
}

void TextField::noticeTyping() {
    if (isShowing_ || !isCurrent_) return;
    isUnapplied_ = true;
    refusal_.reset();
    if (options_.typing == Typing::Name) {
        mark();
    } else {
        if (series_.isEmpty()) {
            series_ = QUuid::createUuid().toString();
            before_ = known_;
        }
        apply(QString(series_));
    }
    Row::explain(*this);
}

void TextField::apply(const QString& series) {
    isWriting_ = true;
    isUnapplied_ = false;
    const auto refusal = binding_.write(text(), series);
    // On the way to a refused "2000", the game was given 2, 20 and 200, none of which was meant.
    if (refusal && !series.isEmpty() && before_) binding_.write(*before_, series);
    if (!std::exchange(isWriting_, false)) return;
    refusal_ = refusal;
    isUnapplied_ = refusal.has_value();
    mark();
}

void TextField::commit() {
    if (isUnapplied_) apply({});
    if (!isCurrent_) return;
    if (!isUnapplied_) showKnown();
    mark();
    Row::explain(*this);
}

void TextField::revert() {
    showKnown();
    mark();
    Row::explain(*this);
}

void TextField::mark() {
    const std::string source = text();
    const bool hadMistake = mistake_.has_value();
    mistake_.reset();
    if (refusal_) {
        mistake_ = {.reason = refusal_->toStdString(), .isRefusal = true};
    } else if (options_.assist.check && known_) {
        mistake_ = options_.assist.check(source);
    }
    if (!hadMistake && !mistake_) return;
    QList<ExtraSelection> marks;
    if (mistake_ && mistake_->length > 0) {
        const auto positionOf = [&](std::size_t byte) {
            return static_cast<int>(toQt(source.substr(0, byte)).size());
        };
        ExtraSelection& faulty = marks.emplace_back(ExtraSelection{QTextCursor(document()), {}});
        faulty.cursor.setPosition(positionOf(mistake_->begin));
        faulty.cursor.setPosition(positionOf(mistake_->begin + mistake_->length), QTextCursor::KeepAnchor);
        faulty.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        faulty.format.setUnderlineColor(colourOf(mistake_->tone, palette()));
    }
    setExtraSelections(marks);
    setAccessibleDescription(mistake_ ? toQt(mistake_->reason) : "");
    update();
}

void TextField::offerWords(bool all) {
    if (isCurrent_) offer_.show(all, mistake_ && mistake_->tone == Tone::Error);
}

bool TextField::event(QEvent* event) {
    switch (event->type()) {
        case QEvent::Paint: {
            QPainter painter(this);
            drawWell(painter, *this, mistake_ ? std::optional(mistake_->tone) : std::nullopt);
            return true;
        }
        case QEvent::ShortcutOverride:
            event->setAccepted(overrideShortcut(*static_cast<QKeyEvent*>(event)));
            return true;
        case QEvent::KeyPress:
            if (offer_.steer(static_cast<QKeyEvent*>(event)->key())) return true;
            break;
        case QEvent::Hide:
        case QEvent::Wheel: offer_.hide(); break;
        default: break;
    }
    return QTextEdit::event(event);
}

bool TextField::overrideShortcut(QKeyEvent& event) {
    const int key = event.key();
    if (event.matches(QKeySequence::Undo)) return isUnapplied_;
    if (event.matches(QKeySequence::Redo)) return false;
    if (key == Qt::Key_Escape) return isUnapplied_ || offer_.isShown();
    if (key == Qt::Key_Space && event.modifiers() == Qt::ControlModifier) return true;
    QTextEdit::event(&event);
    const bool isFunctionKey = key >= Qt::Key_F1 && key <= Qt::Key_F35;
    const bool isChord = event.modifiers().testFlag(Qt::ControlModifier) && key < Qt::Key_Escape;
    // Whatever the shortcut does, it must see the name as it was typed.
    if (!event.isAccepted() && isUnapplied_ && (isFunctionKey || isChord)) commit();
    return event.isAccepted();
}

void TextField::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (isUnapplied_ && (key == Qt::Key_Escape || event->matches(QKeySequence::Undo))) return revert();
    if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) return offerWords(true);
    if (key == Qt::Key_Down && options_.assist.words && options_.assist.span == Assist::Span::Whole)
        return offerWords(true);
    if (isEnter(key) && options_.typing != Typing::Lines) {
        commit();
        if (!isUnapplied_) selectAll();
        // A dialog takes it for its default button.
        return event->setAccepted(isUnapplied_);
    }
    const std::string old = text();
    QTextEdit::keyPressEvent(event);
    if (text() != old) return offerWords(false);
    if (event->isAccepted()) offer_.hide();
}

void TextField::mouseReleaseEvent(QMouseEvent* event) {
    QTextEdit::mouseReleaseEvent(event);
    if (offer_.isShown() || options_.assist.span != Assist::Span::Whole) return offer_.hide();
    if (event->button() == Qt::LeftButton) offerWords(true);
}

void TextField::focusInEvent(QFocusEvent* event) {
    QTextEdit::focusInEvent(event);
    const Qt::FocusReason reason = event->reason();
    if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason ||
        reason == Qt::ShortcutFocusReason) {
        options_.typing == Typing::Lines ? moveCursor(QTextCursor::End) : selectAll();
    }
    update();
}

void TextField::focusOutEvent(QFocusEvent* event) {
    QTextEdit::focusOutEvent(event);
    offer_.hide();
    update();
    const bool comesBack =
        event->reason() == Qt::PopupFocusReason || event->reason() == Qt::ActiveWindowFocusReason;
    if (!comesBack) moveCursor(QTextCursor::Start);
    if (isUnapplied_ || (!comesBack && !series_.isEmpty())) commit();
}

void TextField::insertFromMimeData(const QMimeData* source) {
    QString pasted = source->text().remove('\r');
    if (options_.typing != Typing::Lines) pasted = pasted.split('\n', Qt::SkipEmptyParts).join(' ');
    insertPlainText(pasted);
}

}  // namespace loopgraph
