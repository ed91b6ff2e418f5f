#pragma once

#include <optional>

#include <QLineEdit>

#include "player/prompt_line.hpp"

namespace loopgraph {

/// The line that is typed in a `command` loop, with its history. A QLineEdit that is never shown does the
/// editing, so that the platform's keys, its clipboard and its input methods all work.
class Prompt {
public:
    /// Says whether the key was one that edits. Enter is not: see submit().
    bool edit(const QKeyEvent& event);
    /// Whether that key edits, though it may be a shortcut of the window's too.
    bool claims(const QKeyEvent& event);
    void compose(QInputMethodEvent& event);
    QVariant query(Qt::InputMethodQuery query) const { return editor().inputMethodQuery(query); }

    bool isEmpty() const { return !editor_ || editor_->text().isEmpty(); }
    /// Empties the line, and gives what it held.
    QString submit();
    PromptLine line(bool hasFocus) const;

private:
    QLineEdit& editor() const;
    void recall(qsizetype place);

    mutable std::optional<QLineEdit> editor_;  // Made when first needed, as it loads the fonts.
    QString composing_;
    QStringList history_;
    qsizetype recalled_ = 0;  // The size of the history while the line is a new one.
    QString draft_;
};

}  // namespace loopgraph
