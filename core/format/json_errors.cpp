#include "core/format/json_errors.hpp"

#include <algorithm>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

bool isOneOf(std::string_view token, std::string_view characters) {
    return token.size() == 1 && characters.find(token[0]) != std::string_view::npos;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool isAboutAWord(std::string_view parserMessage) {
    return contains(parserMessage, "invalid literal") || contains(parserMessage, "invalid number");
}

/// The first token at or after `from`. At the end of the text it is empty.
std::string_view tokenAt(std::string_view text, std::size_t from) {
    const std::size_t begin = std::min(text.find_first_not_of(" \t\n", from), text.size());
    if (begin == text.size() || isOneOf(text.substr(begin, 1), "{}[],:")) return text.substr(begin, 1);
    if (text[begin] != '"') return text.substr(begin, text.find_first_of(" \t\n{}[],:\"", begin) - begin);
    std::size_t end = begin + 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return text.substr(begin, end + 1 - begin);
}

std::size_t offsetOf(std::string_view token, std::string_view text) {
    return static_cast<std::size_t>(token.data() - text.data());
}

std::size_t endOf(std::string_view token, std::string_view text) {
    return offsetOf(token, text) + token.size();
}

std::string causeOf(std::string_view previous, std::string_view token, std::string_view parserMessage) {
    if (token.empty())
        return previous.empty() ? "The file is empty." : "The file ends too soon: a `}` or `]` is missing.";
    if (token[0] == '#' || token.starts_with("//") || token.starts_with("/*")) {
        return "JSON allows no comments. A field whose name starts with `x-` can hold a remark.";
    }
    if (token.starts_with("<<<<<<<")) return "A merge conflict is left in the file.";
    if (token.starts_with("'") || token.starts_with("“") || token.starts_with("”") ||
        token.starts_with("„")) {
        return "Texts in JSON need straight double quotes.";
    }
    if (token.starts_with("\u00A0")) {
        return "This is a no-break space (U+00A0), as web pages have them. JSON needs a plain space.";
    }
    if (contains(parserMessage, "invalid string")) {
        return contains(parserMessage, "control character") ||
                       contains(parserMessage, "missing closing quote")
                   ? "This text lacks its closing quote, or holds a tab or a line break: write those as \\t "
                     "and \\n."
                   : "This text holds a `\\` that starts no valid escape. Write a backslash as `\\\\`.";
    }
    if (contains(parserMessage, "overflow")) return concat("The number ", cited(token), " is too large.");
    if (token.size() > 1 && token[0] == '0' && isDigit(token[1])) {
        return concat(cited(token), " is not JSON: a number cannot start with a needless 0.");
    }
    if (isAboutAWord(parserMessage) || (contains(parserMessage, "object key") && !isOneOf(token, "{}[],:"))) {
        return concat(cited(token), " is not JSON. Texts and the names of fields go in double quotes.");
    }
    if (contains(parserMessage, "expected end of input"))
        return concat(cited(token), " stands after the end of the JSON.");
    if (contains(parserMessage, "expected ':'")) return concat("A `:` is missing before ", cited(token), ".");
    if (!isOneOf(previous, "{[,:") && !isOneOf(token, "}],:"))
        return concat("A comma is missing before ", cited(token), ".");
    return concat("This is not JSON: ", cited(token), " cannot stand here.");
}

}  // namespace

std::size_t offsetOfNode(std::string_view text, std::size_t node) {
    std::string_view token = tokenAt(text, 0);
    while (!token.empty() && (isOneOf(token, "}],:") || node-- > 0))
        token = tokenAt(text, endOf(token, text));
    return offsetOf(token, text);
}

void failOnSyntax(const Source& source, std::size_t bytesRead, std::string_view parserMessage) {
    const std::string_view text = source.text();
    std::string_view previous;
    std::string_view token = tokenAt(text, 0);
    // A word such as `tru` or `1.` shows its fault only at the character that follows it.
    const bool inAWord = isAboutAWord(parserMessage);
    const auto isPassed = [&] {
        const bool isBrokenWord = inAWord && !isOneOf(token, "{}[],:") && token[0] != '"';
        return endOf(token, text) + (isBrokenWord ? 1 : 0) < bytesRead;
    };
    while (!token.empty() && isPassed()) {
        previous = token;
        token = tokenAt(text, endOf(token, text));
    }
    if (previous == "," && isOneOf(token, "}]")) {
        source.fail(offsetOf(previous, text), "JSON allows no trailing comma.");
    }
    const std::size_t comment = std::min(token.find("//"), token.find("/*"));
    if (comment != std::string_view::npos && token[0] != '"') token.remove_prefix(comment);
    source.fail(offsetOf(token, text), causeOf(previous, token, parserMessage));
}

}  // namespace loopgraph
