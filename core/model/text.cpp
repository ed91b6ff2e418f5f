#include "core/model/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#include <utf8proc.h>

namespace loopgraph {
namespace {

constexpr std::int32_t invalidCode = -1;

struct Utf8Character {
    std::int32_t code;
    std::string_view bytes;
};

Utf8Character characterAt(std::string_view text, std::size_t offset) {
    const auto* first = reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset);
    std::int32_t code = *first;
    const auto left = static_cast<utf8proc_ssize_t>(text.size() - offset);
    const utf8proc_ssize_t length = code < 0x80 ? 1 : utf8proc_iterate(first, left, &code);
    if (length < 1) return {invalidCode, text.substr(offset, 1)};
    return {code, text.substr(offset, length)};
}

template <class Visit>
void forEachCharacter(std::string_view text, Visit visit) {
    for (std::size_t offset = 0; offset < text.size();) {
        const Utf8Character character = characterAt(text, offset);
        visit(character);
        offset += character.bytes.size();
    }
}

bool isContinuationByte(char byte) {
    return (byte & 0xC0) == 0x80;
}

bool isSpace(std::int32_t code) {
    if (code < 0xA0) return code == ' ' || (code >= '\t' && code <= '\r') || code == 0x85;
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

/// What comes along when text is pasted from a web page, and looks like a space or like nothing.
bool isInvisible(std::int32_t code) {
    return (code >= 0xA0 && isSpace(code)) || code == 0x200B || code == 0xFEFF;
}

std::string codePointName(std::int32_t code) {
    std::string digits;
    for (int shift = 12; shift >= 0; shift -= 4) digits += "0123456789ABCDEF"[(code >> shift) % 16];
    return concat("<U+", digits, ">");
}

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Leaves a text alone that is not valid UTF-8.
std::string foldCase(std::string_view text, int options) {
    utf8proc_uint8_t* folded = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
    return length < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(folded), length);
}

/// Counts insertions, deletions, changes and swaps of neighbours, whatever the letter case.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i - 1]) == lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string numberText(double number) {
    std::array<char, 64> digits{};
    const bool plain = number == 0 || (std::abs(number) >= 1e-6 && std::abs(number) < 1e15);
    const auto style = plain ? std::chars_format::fixed : std::chars_format::scientific;
    // Adding zero turns -0 into 0.
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), number + 0.0, style).ptr};
}

std::string counted(std::size_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string cited(std::string_view text) {
    constexpr std::size_t longest = 80;
    std::string citation = "`";
    std::size_t offset = 0;
    for (std::size_t count = 0; offset < text.size() && count < longest; ++count) {
        const auto [code, bytes] = characterAt(text, offset);
        const bool isControl = code < ' ' || (code >= 0x7F && code < 0xA0);
        citation += isControl ? " " : isInvisible(code) ? codePointName(code) : bytes;
        offset += bytes.size();
    }
    return citation + (offset < text.size() ? "…`" : "`");
}

std::string escapeWithBackslash(std::string_view text, std::string_view characters) {
    std::string escaped;
    for (const char c : text) {
        if (characters.find(c) != std::string_view::npos) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

std::string jsonString(std::string_view text) {
    constexpr std::string_view escaped = "\"\\\b\f\n\r\t";
    constexpr std::string_view escapes = "\"\\bfnrt";
    constexpr std::string_view hex = "0123456789abcdef";
    std::string json = "\"";
    forEachCharacter(text, [&](const Utf8Character& character) {
        if (character.code == invalidCode) {
            json += "\uFFFD";
        } else if (const std::size_t at = escaped.find(character.bytes[0]); at != std::string_view::npos) {
            json += {'\\', escapes[at]};
        } else if (character.code < ' ') {
            json += {'\\', 'u', '0', '0', hex[character.code / 16], hex[character.code % 16]};
        } else {
            json += character.bytes;
        }
    });
    return json + '"';
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && isIdentifierStart(text[0]) && std::ranges::all_of(text, isIdentifierPart);
}

std::string lowerAscii(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), lower);
    return lowered;
}

bool equalIgnoringAsciiCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

std::size_t characterCount(std::string_view text) {
    return text.size() - std::ranges::count_if(text, isContinuationByte);
}

std::optional<std::size_t> firstInvalidByte(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        if ((text[offset] & 0x80) == 0) continue;
        const Utf8Character character = characterAt(text, offset);
        if (character.code == invalidCode) return offset;
        offset += character.bytes.size() - 1;
    }
    return std::nullopt;
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty()) {
        const Utf8Character first = characterAt(text, 0);
        if (!isSpace(first.code)) break;
        text.remove_prefix(first.bytes.size());
    }
    while (!text.empty()) {
        std::size_t start = text.size() - 1;
        while (start > 0 && isContinuationByte(text[start])) --start;
        const Utf8Character last = characterAt(text, start);
        if (!isSpace(last.code) || start + last.bytes.size() != text.size()) break;
        text.remove_suffix(last.bytes.size());
    }
    return text;
}

std::string onOneLine(std::string_view text) {
    std::string collapsed;
    forEachCharacter(trimmed(text), [&](const Utf8Character& character) {
        if (!isSpace(character.code)) {
            collapsed += character.bytes;
        } else if (collapsed.back() != ' ') {
            collapsed += ' ';
        }
    });
    return collapsed;
}

std::string foldCaseAndAccents(std::string_view text) {
    return foldCase(text, UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK);
}

std::string foldCommand(std::string_view text) {
    return foldCase(onOneLine(text), UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string foldCommandLoosely(std::string_view text) {
    constexpr std::int32_t dotlessI = 0x131;
    constexpr std::int32_t dotAbove = 0x307;  // `İ` folds to `i` and this.
    std::string loose;
    forEachCharacter(foldCommand(text), [&](const Utf8Character& character) {
        if (character.code == dotAbove && loose.ends_with('i')) return;
        loose += character.code == dotlessI ? "i" : character.bytes;
    });
    return loose;
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t longestWorthComparing = 80;
    if (word.size() > longestWorthComparing) return {};
    std::string_view best;
    std::size_t tooFar = std::min<std::size_t>((word.size() + 1) / 3, 3) + 1;
    for (const std::string_view candidate : candidates) {
        if (static_cast<std::size_t>(std::abs(std::ssize(candidate) - std::ssize(word))) >= tooFar) continue;
        if (const std::size_t distance = editDistance(word, candidate); distance < tooFar) {
            best = candidate;
            tooFar = distance;
        }
    }
    return best;
}

std::string didYouMean(std::string_view meant) {
    return meant.empty() ? "" : concat(" Did you mean ", cited(meant), "?");
}

}  // namespace loopgraph
