#include "editor/scripts/lua_highlighter.hpp"

#include <array>
#include <utility>

#include <QRegularExpression>

namespace loopgraph {
namespace {

// A line's state is the long bracket that is open at its end: twice its number of `=`, and 1 for a comment.
constexpr int nothingOpen = -1;

/// Its groups are the kinds of Ink in their order, after the two of a long bracket.
const QRegularExpression& tokens() {
    static const QRegularExpression pattern(
        R"((--)?\[(=*)\[)"
        R"(|(--.*))"
        R"(|("(?:[^"\\]++|\\.?)*+"?|'(?:[^'\\]++|\\.?)*+'?))"
        R"(|\b(and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while)\b)"
        R"(|\b((?:true|false|nil|self)\b|0[xX][\da-fA-F.]+(?:[pP][-+]?\d+)?|\d+(?:\.(?!\.)\d*)?(?:[eE][-+]?\d+)?))"
        R"(|\b([A-Za-z_]\w*+)(?=\s*[({"']))");
    return pattern;
}
constexpr int firstInkGroup = 3;

}  // namespace

void LuaHighlighter::setDark(bool isDark) {
    if (std::exchange(isDark_, isDark) != isDark) rehighlight();
}

void LuaHighlighter::highlightBlock(const QString& line) {
    setCurrentBlockState(nothingOpen);
    qsizetype at = previousBlockState() == nothingOpen ? 0 : colourLong(line, 0, 0, previousBlockState());
    while (at < line.size()) {
        const QRegularExpressionMatch token = tokens().match(line, at);
        if (!token.hasMatch()) return;
        at = token.capturedEnd();
        if (token.lastCapturedIndex() < firstInkGroup) {
            const auto state =
                static_cast<int>(2 * token.capturedLength(2)) + (token.capturedLength(1) > 0 ? 1 : 0);
            at = colourLong(line, token.capturedStart(), at, state);
        } else {
            colour(token.capturedStart(), at, static_cast<Ink>(token.lastCapturedIndex() - firstInkGroup));
        }
    }
}

qsizetype LuaHighlighter::colourLong(const QString& line, qsizetype start, qsizetype inside, int state) {
    const QString bracket = ']' + QString(state / 2, '=') + ']';
    const qsizetype found = line.indexOf(bracket, inside);
    const qsizetype end = found < 0 ? line.size() : found + bracket.size();
    if (found < 0) setCurrentBlockState(state);
    colour(start, end, state % 2 == 1 ? Ink::Comment : Ink::Text);
    return end;
}

void LuaHighlighter::colour(qsizetype start, qsizetype end, Ink ink) {
    constexpr std::array<QRgb, 5> onLight{0x687386, 0x15753a, 0x8230c4, 0xad4e08, 0x1d56cf};
    constexpr std::array<QRgb, 5> onDark{0x8d98ac, 0x8fd6a0, 0xc9a2f7, 0xf2b072, 0x82b7fb};
    setFormat(static_cast<int>(start), static_cast<int>(end - start),
              QColor((isDark_ ? onDark : onLight)[static_cast<std::size_t>(ink)]));
}

}  // namespace loopgraph
