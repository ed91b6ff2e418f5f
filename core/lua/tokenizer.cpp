#include "core/lua/tokenizer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::array<std::string_view, 22> luaKeywords{
    "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
    "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
constexpr std::array<std::string_view, 10> longSymbols{
    "...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"};
constexpr std::string_view luaSpaces = " \t\n\r\f\v";

// A state is a quote that is open, or a long bracket: twice its number of `=`, and one more for a comment.
constexpr int nothingOpen = -1;
constexpr int firstLongState = 256;

void appendUtf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) return text.push_back(static_cast<char>(code));
    int following = 1;
    while (following < 5 && code >> (5 * following + 6) != 0) ++following;
    text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
    while (following-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
}

class LuaScanner {
public:
    LuaScanner(std::string_view source, int& state) : source_(source), rest_(source), state_(state) {}

    std::vector<LuaToken> tokens() {
        std::vector<LuaToken> found;
        take("\xEF\xBB\xBF");
        for (skipSpaces(); !rest_.empty(); skipSpaces()) {
            LuaToken& token = found.emplace_back();
            token.offset = offset();
            token.line = line_;
            token.kind = state_ == nothingOpen ? takeToken(token.value) : takeOpenToken(token.value);
            token.text = source_.substr(token.offset, offset() - token.offset);
        }
        return found;
    }

private:
    std::size_t offset() const { return source_.size() - rest_.size(); }
    bool isAt(std::string_view oneOf) const { return !rest_.empty() && oneOf.find(rest_[0]) != oneOf.npos; }

    bool take(std::string_view word) {
        const bool isThere = rest_.starts_with(word);
        if (isThere) rest_.remove_prefix(word.size());
        return isThere;
    }

    bool takeLineBreak() {
        const bool isThere = take("\r\n") || take("\n\r") || take("\n") || take("\r");
        line_ += isThere ? 1 : 0;
        return isThere;
    }

    /// Any line break counts as `\n`.
    char takeByte() {
        if (takeLineBreak()) return '\n';
        const char byte = rest_[0];
        rest_.remove_prefix(1);
        return byte;
    }

    void skipSpaces() {
        while (isAt(luaSpaces)) takeByte();
    }

    std::uint32_t takeDigits(std::size_t most, int base) {
        std::uint32_t number = 0;
        const char* start = rest_.data();
        const char* end = std::from_chars(start, start + std::min(most, rest_.size()), number, base).ptr;
        rest_.remove_prefix(static_cast<std::size_t>(end - start));
        return number;
    }

    LuaTokenKind takeToken(std::string& value) {
        const bool isComment = take("--");
        if (const std::size_t second = rest_.find_first_not_of('=', 1);
            isAt("[") && second != rest_.npos && rest_[second] == '[') {
            rest_.remove_prefix(second + 1);
            takeLineBreak();
            state_ = firstLongState + 2 * static_cast<int>(second - 1) + (isComment ? 1 : 0);
            return takeOpenToken(value);
        }
        if (isComment) {
            while (!rest_.empty() && !isAt("\r\n")) takeByte();
            return LuaTokenKind::Comment;
        }
        if (isAt("\"'")) {
            state_ = static_cast<unsigned char>(takeByte());
            return takeOpenToken(value);
        }
        if (isDigit(rest_[0]) || (rest_.size() > 1 && rest_[0] == '.' && isDigit(rest_[1])))
            return takeNumber();
        if (isIdentifierStart(rest_[0])) {
            const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, isIdentifierPart));
            take(word);
            return std::ranges::binary_search(luaKeywords, word) ? LuaTokenKind::Keyword : LuaTokenKind::Name;
        }
        if (std::ranges::none_of(longSymbols, [&](std::string_view symbol) { return take(symbol); }))
            takeByte();
        return LuaTokenKind::Symbol;
    }

    LuaTokenKind takeNumber() {
        const std::string_view exponent = take("0x") || take("0X") ? "pP" : "eE";
        while (!rest_.empty() && (isIdentifierPart(rest_[0]) || isAt(".")) && !rest_.starts_with("..")) {
            const bool isExponent = isAt(exponent);
            takeByte();
            if (isExponent && isAt("+-")) takeByte();
        }
        return LuaTokenKind::Number;
    }

    /// The rest of the string or comment that the state tells of.
    LuaTokenKind takeOpenToken(std::string& value) {
        if (state_ < firstLongState) return takeQuoted(value);
        const LuaTokenKind kind = state_ % 2 == 1 ? LuaTokenKind::Comment : LuaTokenKind::String;
        const std::string closer =
            concat("]", std::string(static_cast<std::size_t>(state_ - firstLongState) / 2, '='), "]");
        while (!rest_.empty() && !rest_.starts_with(closer)) value += takeByte();
        if (take(closer)) state_ = nothingOpen;
        return kind;
    }

    /// A string whose closing quote is missing ends with its line.
    LuaTokenKind takeQuoted(std::string& value) {
        while (!rest_.empty() && !isAt("\r\n")) {
            const char byte = takeByte();
            if (byte == state_) break;
            if (byte != '\\') {
                value += byte;
                continue;
            }
            const bool isSkipping = take("z");
            if (isSkipping) skipSpaces();
            if (rest_.empty()) return LuaTokenKind::String;
            if (!isSkipping) takeEscape(value);
        }
        state_ = nothingOpen;
        return LuaTokenKind::String;
    }

    void takeEscape(std::string& value) {
        constexpr std::string_view letters = "abfnrtv";
        if (isDigit(rest_[0])) {
            value += static_cast<char>(takeDigits(3, 10));
        } else if (take("x")) {
            value += static_cast<char>(takeDigits(2, 16));
        } else if (take("u{")) {
            appendUtf8(value, takeDigits(rest_.size(), 16));
            take("}");
        } else {
            value += isAt(letters) ? "\a\b\f\n\r\t\v"[letters.find(takeByte())] : takeByte();
        }
    }

    std::string_view source_;
    std::string_view rest_;
    int& state_;
    int line_ = 1;
};

}  // namespace

std::vector<LuaToken> tokenizeLua(std::string_view source) {
    int state = nothingOpen;
    std::vector<LuaToken> tokens = tokenizeLuaLine(source, state);
    std::erase_if(tokens, [](const LuaToken& token) { return token.kind == LuaTokenKind::Comment; });
    return tokens;
}

std::vector<LuaToken> tokenizeLuaLine(std::string_view line, int& state) {
    return LuaScanner(line, state).tokens();
}

std::string dottedNameEndingAt(std::span<const LuaToken> tokens, std::size_t last) {
    std::string name;
    for (std::size_t at = last; tokens[at].kind == LuaTokenKind::Name; at -= 2) {
        name.insert(0, tokens[at].text);
        if (at < 2 || !(tokens[at - 1].is(".") || tokens[at - 1].is(":"))) break;
        name.insert(0, tokens[at - 1].text);
    }
    return name;
}

const LuaToken* literalArgument(std::span<const LuaToken> tokens, std::size_t callee) {
    const std::span<const LuaToken> after = tokens.subspan(callee + 1);
    if (!after.empty() && after[0].kind == LuaTokenKind::String) return after.data();
    const bool isAlone = after.size() > 2 && after[0].is("(") && (after[2].is(")") || after[2].is(","));
    return isAlone && after[1].kind == LuaTokenKind::String ? &after[1] : nullptr;
}

}  // namespace loopgraph
