#pragma once

#include <QString>

class QTextCursor;

// Indents Lua as it is typed, and C++ by its brackets. Each function is one undo step.

namespace loopgraph {

/// Starts a new line, indented as the line before calls for.
void breakLine(QTextCursor& cursor);

/// Types the text. A line that thereby comes to close a block moves out, and back if it ceases to.
void typeAndAlign(QTextCursor& cursor, const QString& text);

/// Moves the selected lines in by a level. Without a selection it types one.
void indent(QTextCursor& cursor);
void unindent(QTextCursor& cursor);

/// Makes comments of the selected lines; or code again, if all of them are comments.
void toggleComment(QTextCursor& cursor, const QString& mark);

}  // namespace loopgraph
