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

QLineEdit& Prompt::editor() const {
    if (!editor_) editor_.emplace().setMaxLength(longestLine);
    return *editor_;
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
        default: return offer(editor(), QEvent::KeyPress, event);
    }
}

bool Prompt::claims(const QKeyEvent& event) {
    return offer(editor(), QEvent::ShortcutOverride, event);
}

void Prompt::compose(QInputMethodEvent& event) {
    editor().event(&event);
    composing_ = event.preeditString();
}

void Prompt::recall(qsizetype place) {
    if (place < 0 || place > history_.size()) return;
    if (recalled_ == history_.size()) draft_ = editor().text();
    recalled_ = place;
    editor().setText(history_.value(place, draft_));
}

QString Prompt::submit() {
    QString text = editor().text().trimmed();
    if (!text.isEmpty() && (history_.isEmpty() || history_.last() != text)) history_.append(text);
    if (history_.size() > longestHistory) history_.removeFirst();
    recalled_ = history_.size();
    editor().setText({});
    return text;
}

PromptLine Prompt::line(bool hasFocus) const {
    if (!editor_) return {{}, 0, 0, 0, hasFocus};
    const int caret = editor().cursorPosition();
    const auto length = static_cast<int>(composing_.size());
    if (length > 0)
        return {editor().text().insert(caret, composing_), caret + length, caret, length, hasFocus};
    return {editor().text(), caret, std::max(0, editor().selectionStart()), editor().selectionLength(),
            hasFocus};
}

}  // namespace loopgraph
