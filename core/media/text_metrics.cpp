#include "core/media/text_metrics.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <utf8proc.h>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// Hosts draw no more of one text.
constexpr std::size_t maxMeasuredBytes = 80'000;

// The advances of printable ASCII in Inter Medium and Inter Bold, in hundredths of the size.
constexpr std::array<std::uint8_t, 95> mediumAdvances{
    26, 29, 40, 64, 64, 83, 65, 22, 38, 38, 52, 67, 29, 46, 28, 37, 65, 47, 61, 64, 65, 62, 64, 58,
    63, 64, 28, 29, 67, 67, 67, 53, 97, 70, 65, 74, 72, 60, 59, 75, 74, 27, 55, 66, 56, 90, 75, 77,
    64, 77, 64, 64, 65, 74, 70, 98, 67, 68, 64, 38, 37, 38, 48, 46, 50, 57, 63, 57, 63, 59, 37, 62,
    60, 25, 25, 56, 25, 88, 60, 60, 62, 62, 38, 54, 37, 59, 57, 82, 55, 57, 55, 38, 34, 38, 67};
constexpr std::array<std::uint8_t, 95> boldAdvances{
    23, 32, 39, 65, 65, 86, 67, 21,  41,  41, 56, 68, 30, 47, 30, 39, 69, 49, 63, 66, 68, 64, 66, 59,
    66, 66, 30, 30, 68, 68, 68, 56,  103, 75, 66, 75, 73, 61, 58, 76, 75, 28, 57, 69, 57, 91, 74, 78,
    65, 78, 66, 65, 67, 73, 75, 104, 71,  72, 67, 41, 39, 41, 49, 48, 50, 58, 64, 59, 64, 60, 39, 63,
    62, 27, 27, 58, 27, 91, 62, 61,  63,  63, 41, 56, 39, 62, 59, 85, 57, 59, 57, 41, 37, 41, 68};

/// In columns of a terminal: 0 for a combining mark, 2 for an ideograph or an emoji.
int columnsOf(char32_t letter) {
    return utf8proc_charwidth(static_cast<utf8proc_int32_t>(letter));
}

double widthOfLine(std::string_view line, const TextStyle& style) {
    if (style.font) return style.font->widthOf(line) * style.size;
    double width = 0;
    for (std::size_t at = 0; at < line.size();) width += estimatedWidth(takeCodePoint(line, at), style.bold);
    return width * style.size;
}

/// After spaces and hyphens, and beside ideographs, which are written without spaces.
bool canBreakBetween(char32_t before, char32_t after) {
    constexpr std::u32string_view startsNoLine = U" !),.:;?]}、。々〉》」』】〕・ー！），．：；？…";
    constexpr std::u32string_view endsNoLine = U"([{〈《「『【〔（";
    if (columnsOf(after) == 0 || startsNoLine.find(after) != startsNoLine.npos) return false;
    if (before == U' ' || before == U'\u200B') return true;
    if (before == U'-' || before == U'–' || before == U'—') return after < U'0' || after > U'9';
    return (columnsOf(before) == 2 || columnsOf(after) == 2) && endsNoLine.find(before) == endsNoLine.npos;
}

std::string_view withoutLastSpaces(std::string_view line) {
    return line.substr(0, line.find_last_not_of(' ') + 1);
}

/// The last of the ends, from `first` on, up to which the line fits; or `first` less one. It gallops, so that
/// the work depends on the length of the line and not on that of the paragraph.
template <class Fits>
std::ptrdiff_t lastThatFits(const std::vector<std::size_t>& ends, std::ptrdiff_t first, const Fits& fits) {
    std::ptrdiff_t step = 1;
    for (; first + step <= std::ssize(ends) && fits(*(ends.begin() + first + step - 1)); step *= 2)
        first += step;
    const auto last = ends.begin() + std::min(first + step - 1, std::ssize(ends));
    return std::partition_point(ends.begin() + first, last, fits) - ends.begin() - 1;
}

void appendWrapped(std::string& wrapped, std::string_view paragraph, const TextStyle& style) {
    std::vector<std::size_t> wordEnds;
    std::vector<std::size_t> letterEnds;
    char32_t before = 0;
    for (std::size_t next = 0; next < paragraph.size();) {
        const std::size_t at = next;
        const char32_t letter = takeCodePoint(paragraph, next);
        if (at > 0 && canBreakBetween(before, letter)) wordEnds.push_back(at);
        if (at > 0 && columnsOf(letter) > 0 && letter != U' ') letterEnds.push_back(at);
        before = letter;
    }
    wordEnds.push_back(paragraph.size());
    letterEnds.push_back(paragraph.size());

    for (std::size_t start = 0; start < paragraph.size();) {
        const auto lineTo = [&](std::size_t end) {
            return withoutLastSpaces(paragraph.substr(start, end - start));
        };
        const auto fits = [&](std::size_t end) {
            return widthOfLine(lineTo(end), style) <= style.width + Box::hair;
        };
        // Letters are tried first, so that a very long word is never measured whole.
        const std::ptrdiff_t firstLetter = std::ranges::upper_bound(letterEnds, start) - letterEnds.begin();
        std::size_t end =
            *(letterEnds.begin() + std::max(firstLetter, lastThatFits(letterEnds, firstLetter, fits)));
        const auto nextWord = std::ranges::upper_bound(wordEnds, end);
        if (nextWord != wordEnds.begin() && *(nextWord - 1) > start) end = *(nextWord - 1);
        if (start > 0) wrapped += '\n';
        wrapped += lineTo(end);
        start = end;
    }
}

}  // namespace

char32_t takeCodePoint(std::string_view text, std::size_t& offset) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[offset]),
                         static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
    offset += length > 0 ? static_cast<std::size_t>(length) : 1;
    return length > 0 ? static_cast<char32_t>(code) : U'\uFFFD';
}

double estimatedWidth(char32_t letter, bool isBold) {
    if (letter >= U' ' && letter <= U'~')
        return (isBold ? boldAdvances : mediumAdvances)[letter - U' '] / 100.0;
    if (const int columns = columnsOf(letter); columns != 1) return columns / 2.0;
    return (utf8proc_isupper(static_cast<utf8proc_int32_t>(letter)) ? 0.75 : 0.59) + (isBold ? 0.02 : 0);
}

std::string wrapText(std::string_view text, const TextStyle& style) {
    std::string plain;
    for (const char byte : text.substr(0, maxMeasuredBytes)) {
        if (byte != '\r') plain.append(byte == '\t' ? 4 : 1, byte == '\t' ? ' ' : byte);
    }
    if (!(style.width > 0)) return plain;
    std::string wrapped;
    for (std::string_view rest = plain; !rest.empty();) {
        appendWrapped(wrapped, takeLine(rest), style);
        if (!rest.empty() || plain.ends_with('\n')) wrapped += '\n';
    }
    return wrapped;
}

Point measureText(std::string_view text, const TextStyle& style) {
    if (!(style.size > 0)) return {};
    const std::string wrapped = wrapText(text, style);
    double width = 0;
    for (std::string_view rest = wrapped; !rest.empty();)
        width = std::max(width, widthOfLine(takeLine(rest), style));
    const auto lines = static_cast<double>(1 + std::ranges::count(wrapped, '\n'));
    return {width, lines * style.size * std::max(style.lineHeight, 0.0)};
}

}  // namespace loopgraph
