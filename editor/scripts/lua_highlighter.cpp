#include "editor/scripts/lua_highlighter.hpp"

#include <optional>
#include <utility>

#include "core/lua/tokenizer.hpp"

namespace loopgraph {
namespace {

struct TokenColour {
    QRgb onLight;
    QRgb onDark;
};

std::optional<TokenColour> colourOfToken(const LuaToken& token, const LuaToken* next) {
    using enum LuaTokenKind;
    if (token.kind == Comment) return TokenColour{0x687386, 0x8d98ac};
    if (token.kind == String) return TokenColour{0x15753a, 0x8fd6a0};
    if (token.kind == Number || token.is("true") || token.is("false") || token.is("nil") || token.is("self"))
        return TokenColour{0xad4e08, 0xf2b072};
    if (token.kind == Keyword) return TokenColour{0x8230c4, 0xc9a2f7};
    const bool isCalled =
        token.kind == Name && next && (next->is("(") || next->is("{") || next->kind == String);
    return isCalled ? std::optional(TokenColour{0x1d56cf, 0x82b7fb}) : std::nullopt;
}

}  // namespace

void LuaHighlighter::setDark(bool isDark) {
    if (std::exchange(isDark_, isDark) != isDark) rehighlight();
}

void LuaHighlighter::highlightBlock(const QString& line) {
    const std::string bytes = line.toLatin1().toStdString();  // One for each QChar, so offsets carry over.
    int state = previousBlockState();
    const std::vector<LuaToken> tokens = tokenizeLuaLine(bytes, state);
    setCurrentBlockState(state);
    for (const LuaToken& token : tokens) {
        if (const auto colour = colourOfToken(token, &token == &tokens.back() ? nullptr : &token + 1)) {
            setFormat(static_cast<int>(token.offset), static_cast<int>(token.text.size()),
                      QColor(isDark_ ? colour->onDark : colour->onLight));
        }
    }
}

}  // namespace loopgraph
