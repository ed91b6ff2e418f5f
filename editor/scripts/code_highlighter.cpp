#include "editor/scripts/code_highlighter.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <QRegularExpression>

#include "core/lua/tokenizer.hpp"
#include "editor/tools/templates/cpp_project.hpp"

namespace loopgraph {
namespace {

constexpr TokenColour commentColour{0x687386, 0x8d98ac};
constexpr TokenColour stringColour{0x15753a, 0x8fd6a0};
constexpr TokenColour constantColour{0xad4e08, 0xf2b072};
constexpr TokenColour keywordColour{0x8230c4, 0xc9a2f7};
constexpr TokenColour callColour{0x1d56cf, 0x82b7fb};

std::optional<TokenColour> colourOfToken(const LuaToken& token, const LuaToken* next) {
    using enum LuaTokenKind;
    if (token.kind == Comment) return commentColour;
    if (token.kind == String) return stringColour;
    if (token.kind == Number || token.is("true") || token.is("false") || token.is("nil") || token.is("self"))
        return constantColour;
    if (token.kind == Keyword) return keywordColour;
    const bool isCalled =
        token.kind == Name && next && (next->is("(") || next->is("{") || next->kind == String);
    return isCalled ? std::optional(callColour) : std::nullopt;
}

}  // namespace

void CodeHighlighter::setDark(bool isDark) {
    if (std::exchange(isDark_, isDark) != isDark) rehighlight();
}

void CodeHighlighter::colour(qsizetype start, qsizetype length, const TokenColour& shades) {
    setFormat(static_cast<int>(start), static_cast<int>(length),
              QColor(isDark_ ? shades.onDark : shades.onLight));
}

void CodeHighlighter::highlightBlock(const QString& line) {
    isCpp_ ? highlightCpp(line) : highlightLua(line);
}

void CodeHighlighter::highlightCpp(const QString& line) {
    static const QRegularExpression tokens(
        R"re((//.*|/\*.*?(?:\*/|($)))|("(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])++')|(\d[\w.']*)|(#?\w+)(\()?)re");
    enum Part : std::uint8_t { Comment = 1, UnclosedComment, String, Number, Word, Bracket };
    // The state says whether a comment goes on into the next line.
    const QString opening = previousBlockState() == 1 ? "/*" : "";
    setCurrentBlockState(0);
    for (const QRegularExpressionMatch& token : tokens.globalMatch(opening + line)) {
        const auto paint = [&](Part part, const TokenColour& shades) {
            const qsizetype start = std::max<qsizetype>(token.capturedStart(part) - opening.size(), 0);
            if (token.hasCaptured(part))
                colour(start, token.capturedEnd(part) - opening.size() - start, shades);
        };
        paint(Comment, commentColour);
        paint(String, stringColour);
        paint(Number, constantColour);
        if (token.hasCaptured(Bracket)) paint(Word, callColour);
        const QString word = token.captured(Word);
        if (word.startsWith('#') || isCppKeyword(word.toStdString())) paint(Word, keywordColour);
        if (token.hasCaptured(UnclosedComment)) setCurrentBlockState(1);
    }
}

void CodeHighlighter::highlightLua(const QString& line) {
    const std::string bytes = line.toLatin1().toStdString();  // One for each QChar, so offsets carry over.
    int state = previousBlockState();
    const std::vector<LuaToken> tokens = tokenizeLuaLine(bytes, state);
    setCurrentBlockState(state);
    for (const LuaToken& token : tokens) {
        if (const auto shades = colourOfToken(token, &token == &tokens.back() ? nullptr : &token + 1))
            colour(static_cast<qsizetype>(token.offset), std::ssize(token.text), *shades);
    }
}

}  // namespace loopgraph
