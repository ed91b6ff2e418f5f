#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Splits Lua 5.4 source into tokens. Any text is accepted, since a script may be half typed.

namespace loopgraph {

enum class LuaTokenKind : std::uint8_t { Name, Keyword, Number, String, Symbol, Comment };

struct LuaToken {
    LuaTokenKind kind = LuaTokenKind::Symbol;
    std::string_view text;   ///< Points into the source. A string's includes its quotes.
    std::size_t offset = 0;  ///< In bytes.
    int line = 1;            ///< Where it starts, from 1.
    std::string value;       ///< Of a string: what it stands for, with its escapes decoded.

    bool is(std::string_view word) const { return text == word; }
    bool isAnyOf(std::initializer_list<std::string_view> words) const {
        return std::ranges::find(words, text) != words.end();
    }
};

/// The tokens of a whole script, without its comments.
std::vector<LuaToken> tokenizeLua(std::string_view source);

/// The tokens of one line, comments included. `state` notes a string or comment that goes on in the next
/// line. It is negative when there is none, so start with -1.
std::vector<LuaToken> tokenizeLuaLine(std::string_view line, int& state);

/// The whole name that ends with that token, such as `gfx.image`, `npc.vars.level` or `hero:move`. For a
/// field of something unnamed it starts with a dot: `.x` for `f().x`. Empty if the token is no name.
std::string dottedNameEndingAt(std::span<const LuaToken> tokens, std::size_t last);

/// If the token at `callee` is called with nothing but a string as its first argument, that string.
const LuaToken* literalArgument(std::span<const LuaToken> tokens, std::size_t callee);

}  // namespace loopgraph
