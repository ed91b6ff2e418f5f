#include "player/prompt.hpp"

#include <QKeyEvent>

namespace loopgraph {
namespace {

constexpr int longestLine = 1000;
constexpr qsizetype longestHistory = 200;

/// Not through the application, which would look for shortcuts once more.
bool offer(QLineEdit& editor, QEvent::Type type, const QKeyEvent& event) {
    QKeyEvent copy(type, event.key(), event.modifiers(), event.text());
    editor.event(&copy);
    return copy.isAccepted();
}

}  // namespace

Prompt::Prompt() {
    editor_.setMaxLength(longestLine);
}

bool Prompt::edit(const QKeyEvent& event) {
    switch (event.key()) {
        case Qt::Key_Up: recall(recalled_ - 1); return true;
        case Qt::Key_Down: recall(recalled_ + 1); return true;
        case Qt::Key_Shift:
        case Qt::Key_Control:
        case Qt::Key_AltGr:
        case Qt::Key_CapsLock: return true;
        case Qt::Key_Tab:
        case Qt::Key_Backtab: return false;
        default: return offer(editor_, QEvent::KeyPress, event);
    }
}

bool Prompt::claims(const QKeyEvent& event) {
    return offer(editor_, QEvent::ShortcutOverride, event);
}

void Prompt::compose(QInputMethodEvent& event) {
    editor_.event(&event);
    composing_ = event.preeditString();
}

void Prompt::recall(qsizetype place) {
    if (place < 0 || place > history_.size()) return;
    if (recalled_ == history_.size()) draft_ = editor_.text();
    recalled_ = place;
    editor_.setText(history_.value(place, draft_));
}

QString Prompt::submit() {
    QString text = editor_.text().trimmed();
    if (!text.isEmpty() && (history_.isEmpty() || history_.last() != text)) history_.append(text);
    if (history_.size() > longestHistory) history_.removeFirst();
    recalled_ = history_.size();
    editor_.setText({});
    return text;
}

PromptLine Prompt::line(bool hasFocus) const {
    const int caret = editor_.cursorPosition();
    const auto length = static_cast<int>(composing_.size());
    if (length > 0)
        return {editor_.text().insert(caret, composing_), caret + length, caret, length, hasFocus};
    return {editor_.text(), caret, std::max(0, editor_.selectionStart()), editor_.selectionLength(),
            hasFocus};
}

}  // namespace loopgraph
