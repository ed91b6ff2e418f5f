#include "editor/scripts/indenting.hpp"

#include <algorithm>

#include <QTextBlock>
#include <QTextCursor>

#include "core/lua/tokenizer.hpp"

namespace loopgraph {
namespace {

class EditBlock {
public:
    explicit EditBlock(QTextCursor& cursor) : cursor_(cursor) { cursor_.beginEditBlock(); }
    ~EditBlock() { cursor_.endEditBlock(); }

private:
    QTextCursor& cursor_;
};

QString marginOf(const QString& line) {
    return line.left(std::ranges::find_if(line, [](QChar c) { return c != ' ' && c != '\t'; }) -
                     line.begin());
}

bool isBlank(const QTextBlock& line) {
    return line.text().trimmed().isEmpty();
}

bool opensBlock(const QString& line) {
    const std::string code = line.toStdString();
    std::vector<LuaToken> tokens = tokenizeLua(code);
    if (tokens.empty()) return false;
    if (!tokens.back().is(")")) return tokens.back().isAnyOf({"then", "do", "else", "repeat", "{", "("});
    const auto isInHeader = [](const LuaToken& token) {
        return token.kind == LuaTokenKind::Name || token.isAnyOf({"(", ",", "...", ".", ":"});
    };
    const auto start = std::find_if_not(tokens.rbegin() + 1, tokens.rend(), isInHeader);
    return start != tokens.rend() && start->is("function");
}

bool closesBlock(const QString& line) {
    const std::string code = line.toStdString();
    const std::vector<LuaToken> tokens = tokenizeLua(code);
    return !tokens.empty() && tokens.front().isAnyOf({"end", "else", "elseif", "until", "}", ")"});
}

/// One level, as the file has it.
QString levelIn(const QTextCursor& cursor) {
    for (QTextBlock line = cursor.document()->begin(); line.next().isValid(); line = line.next()) {
        const QString next = marginOf(line.next().text());
        if (!next.isEmpty() && marginOf(line.text()).isEmpty() && opensBlock(line.text())) return next;
    }
    return "  ";
}

QString marginAfter(const QString& line, const QTextCursor& cursor) {
    return marginOf(line) + (opensBlock(line) ? levelIn(cursor) : QString());
}

void replaceIn(const QTextBlock& line, qsizetype column, qsizetype length, const QString& text) {
    QTextCursor part(line);
    part.setPosition(line.position() + static_cast<int>(column));
    part.setPosition(part.position() + static_cast<int>(length), QTextCursor::KeepAnchor);
    part.insertText(text);
}

/// A selection that ends at the start of a line leaves that line out, and blank lines are left out too.
QList<QTextBlock> selectedLines(const QTextCursor& cursor) {
    QList<QTextBlock> lines;
    const int last = std::max(cursor.selectionStart(), cursor.selectionEnd() - 1);
    for (QTextBlock line = cursor.document()->findBlock(cursor.selectionStart());
         line.isValid() && line.position() <= last; line = line.next()) {
        if (!cursor.hasSelection() || !isBlank(line)) lines << line;
    }
    return lines;
}

}  // namespace

void breakLine(QTextCursor& cursor) {
    const EditBlock step(cursor);
    cursor.removeSelectedText();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    const bool isClosedAtOnce = closesBlock(cursor.block().text().mid(cursor.positionInBlock()));
    cursor.insertText('\n' + (isClosedAtOnce ? marginOf(before) : marginAfter(before, cursor)));
    if (before.trimmed().isEmpty()) replaceIn(cursor.block().previous(), 0, before.size(), {});
}

void typeAndAlign(QTextCursor& cursor, const QString& text) {
    const bool closed = closesBlock(cursor.block().text());
    cursor.insertText(text);
    const QString line = cursor.block().text();
    if (closesBlock(line) == closed) return;
    QTextBlock above = cursor.block().previous();
    while (above.isValid() && isBlank(above)) above = above.previous();
    const QString inner = marginAfter(above.text(), cursor);
    const QString outer = inner.left(std::max<qsizetype>(inner.size() - levelIn(cursor).size(), 0));
    // A margin that the user has chosen stays.
    if (marginOf(line) != (closed ? outer : inner)) return;
    cursor.joinPreviousEditBlock();
    replaceIn(cursor.block(), 0, marginOf(line).size(), closed ? inner : outer);
    cursor.endEditBlock();
}

void indent(QTextCursor& cursor) {
    const EditBlock step(cursor);
    const QString level = levelIn(cursor);
    if (!cursor.hasSelection()) return cursor.insertText(level);
    for (const QTextBlock& line : selectedLines(cursor)) replaceIn(line, 0, 0, level);
}

void unindent(QTextCursor& cursor) {
    const EditBlock step(cursor);
    const qsizetype level = levelIn(cursor).size();
    for (const QTextBlock& line : selectedLines(cursor))
        replaceIn(line, 0, std::min(level, marginOf(line.text()).size()), {});
}

void toggleComment(QTextCursor& cursor, const QString& mark) {
    const EditBlock step(cursor);
    const QList<QTextBlock> lines = selectedLines(cursor);
    const bool areComments = std::ranges::all_of(
        lines, [&](const QTextBlock& line) { return line.text().trimmed().startsWith(mark); });
    for (const QTextBlock& line : lines) {
        const qsizetype column = marginOf(line.text()).size();
        if (areComments) {
            replaceIn(line, column,
                      line.text().mid(column).startsWith(mark + ' ') ? mark.size() + 1 : mark.size(), {});
        } else {
            replaceIn(line, column, 0, mark + ' ');
        }
    }
}

}  // namespace loopgraph
