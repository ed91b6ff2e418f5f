#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Helpers for UTF-8 text. None depends on the locale.

namespace loopgraph {

/// The shortest decimal that reads back as the same number: `3`, `0.5`.
std::string numberText(double number);

/// Nothing unless the whole text is a number that fits the type. A whole number may be given a base.
template <class Number, class... Base>
std::optional<Number> parseNumber(std::string_view text, Base... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

namespace detail {
inline void append(std::string& text, std::string_view part) {
    text += part;
}
template <std::integral Number>
void append(std::string& text, Number part) {
    text += std::to_string(part);
}
}  // namespace detail

/// Joins texts and whole numbers.
template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    (detail::append(text, parts), ...);
    return text;
}

template <class Texts>
std::string join(const Texts& parts, std::string_view separator) {
    std::string text;
    bool first = true;
    for (const auto& part : parts) {
        if (!first) text += separator;
        text += part;
        first = false;
    }
    return text;
}

/// "1 loop", "2 loops".
std::string counted(std::size_t count, std::string_view noun);

/// A user's text as a message quotes it: in backquotes, on one line, and cut short if it is long.
std::string cited(std::string_view text);

/// Puts a backslash before each of those characters.
std::string escapeWithBackslash(std::string_view text, std::string_view characters);

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isIdentifierStart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
constexpr bool isIdentifierPart(char c) {
    return isIdentifierStart(c) || isDigit(c);
}
bool isIdentifier(std::string_view text);

std::string lowerAscii(std::string_view text);
bool equalIgnoringAsciiCase(std::string_view a, std::string_view b);

std::size_t characterCount(std::string_view text);

/// The offset of the first byte that is not valid UTF-8.
std::optional<std::size_t> firstInvalidByte(std::string_view text);

/// Takes the first line off `text`, and gives it without its line break.
std::string_view takeLine(std::string_view& text);

/// Without the Unicode white space at its ends.
std::string_view trimmed(std::string_view text);

/// Trimmed, and with one space for each run of white space.
std::string onOneLine(std::string_view text);

std::string foldCaseAndAccents(std::string_view text);

/// The form in which commands are compared: case folded, composed, trimmed, its white space collapsed.
std::string foldCommand(std::string_view text);

/// Also makes `ı` and `i` one letter. Turkish pairs `I` with `ı` and `İ` with `i`, which case folding does
/// not.
std::string foldCommandLoosely(std::string_view text);

/// The candidate that `word` is most likely a misspelling of; empty if none is close.
std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates);

/// " Did you mean `meant`?", or nothing if `meant` is empty.
std::string didYouMean(std::string_view meant);

}  // namespace loopgraph
