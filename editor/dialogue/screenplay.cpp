#include "editor/dialogue/screenplay.hpp"

#include <algorithm>
#include <array>

#include "core/format/game_fields.hpp"
#include "core/format/json_tree.hpp"
#include "core/format/json_writer.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t noSign = std::string_view::npos;
constexpr std::string_view escapable = "\\[]<>{}:@ ";
constexpr std::string_view wideColon = "：";
constexpr std::ptrdiff_t mostWordsInAName = 4;

/// The characters that a text editor would drop or end a paragraph at, and how they are spelt instead.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> breakSpellings{{
    {"\n", "\\n"},
    {"\r", "\\r"},
    {"\u2028", "\\u2028"},
    {"\u2029", "\\u2029"},
    {"\uFDD0", "\\uFDD0"},
    {"\uFDD1", "\\uFDD1"},
    {"\uFEFF", "\\uFEFF"},
}};

/// Also escapes each of `signs`, and a space at either end.
std::string escapeForScreenplay(std::string_view text, std::string_view signs) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const auto spelling = std::ranges::find_if(
            breakSpellings, [&](const auto& each) { return rest.starts_with(each.first); });
        if (spelling != breakSpellings.end()) {
            result += spelling->second;
            at += spelling->first.size();
            continue;
        }
        const bool isEdgeSpace = rest[0] == ' ' && (at == 0 || rest.size() == 1);
        const bool isColon = signs.find(':') != noSign && rest.starts_with(wideColon);
        if (rest[0] == '\\' || isEdgeSpace || isColon || rest.starts_with("@{") ||
            signs.find(rest[0]) != noSign)
            result += '\\';
        result += text[at++];
    }
    return result;
}

/// A backslash that escapes nothing stands for itself.
std::string unescapeScreenplay(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto spelling = std::ranges::find_if(
            breakSpellings, [&](const auto& each) { return text.starts_with(each.second); });
        if (spelling != breakSpellings.end()) {
            result += spelling->first;
            text.remove_prefix(spelling->second.size());
            continue;
        }
        if (text[0] == '\\' && text.size() > 1 &&
            (escapable.find(text[1]) != noSign || text.substr(1).starts_with(wideColon)))
            text.remove_prefix(1);
        result += text[0];
        text.remove_prefix(1);
    }
    return result;
}

/// The first offset that is not escaped, and at which `test` is true of the rest of the text.
template <class Test>
std::size_t findUnescaped(std::string_view text, Test test) {
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (test(text.substr(at))) return at;
    }
    return noSign;
}

std::size_t findUnescapedSign(std::string_view text, std::string_view sign) {
    return findUnescaped(text, [&](std::string_view rest) { return rest.starts_with(sign); });
}

std::string_view withoutEdgeSpaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const std::size_t end = text.find_last_not_of(' ') + 1;
    const std::size_t backslashes = end - (text.substr(0, end).find_last_not_of('\\') + 1);
    return text.substr(0, end + backslashes % 2);
}

std::string insideBrackets(std::string_view part) {
    return unescapeScreenplay(withoutEdgeSpaces(part.substr(1, part.size() - 2)));
}

/// Takes `@{"x-voice": 1}` off the end of the text. Anything else stays a part of it.
void takeUnknownFields(std::string_view& text, ScreenplayLine& parsed) try {
    const std::size_t at = findUnescapedSign(text, "@{");
    if (at == noSign) return;
    const Source source("", std::string(text.substr(at + 1)));
    const JsonTree tree(source);
    const auto& known = fieldNamesOf<DialogueLine>;
    UnknownFields fields;
    tree.root().forEachField([&](std::string_view name, JsonValue value) {
        if (std::ranges::count(known, name) > 0) value.fail("This field has its own place.");
        fields.push_back({std::string(name), value.dump(), std::string(nearest(name, known))});
    });
    std::ranges::sort(fields, {}, &UnknownField::name);
    parsed.line.unknown = std::move(fields);
    parsed.unknownFields = text.substr(at);
    text = withoutEdgeSpaces(text.substr(0, at));
} catch (const FileError&) {
    // It is only text that looks like that.
}

/// Brackets with nothing after them are a stage direction.
void takeCondition(std::string_view& text, ScreenplayLine& parsed) {
    const std::size_t close = text.starts_with('[') ? findUnescapedSign(text, "]") : noSign;
    if (close == noSign || close + 1 == text.size()) return;
    std::string guard = insideBrackets(text.substr(0, close + 1));
    if (characterCount(guard) > limits::expressionLength) return;
    parsed.line.guard = std::move(guard);
    parsed.condition = text.substr(0, close + 1);
    text = withoutEdgeSpaces(text.substr(close + 1));
}

/// The colons of `10:30` and of `{met: Hello}` end no name, and nor does one after a sentence's worth of
/// words, or one within a sentence, as in `Behind the jam: a key`.
void takeSpeaker(std::string_view& text, const Cast& cast, ScreenplayLine& parsed) {
    int depth = 0;
    const std::size_t colon = findUnescaped(text, [&](std::string_view rest) {
        depth = std::max(0, depth + (rest[0] == '{') - (rest[0] == '}'));
        return depth == 0 && (rest == ":" || rest.starts_with(": ") || rest.starts_with(wideColon));
    });
    if (colon == noSign) return;
    std::string_view name = withoutEdgeSpaces(text.substr(0, colon));
    std::string_view portrait;
    if (const std::size_t open = findUnescapedSign(name, "<"); open != noSign && name.ends_with('>')) {
        portrait = name.substr(open);
        name = withoutEdgeSpaces(name.substr(0, open));
    }
    std::ptrdiff_t words = 1;
    if (findUnescaped(name, [&](std::string_view rest) {
            return rest[0] == ' ' && ++words > mostWordsInAName;
        }) != noSign)
        return;
    const std::string_view said =
        withoutEdgeSpaces(text.substr(colon + (text[colon] == ':' ? 1 : wideColon.size())));
    const bool continuesSentence = words > 1 && !said.empty() && said[0] >= 'a' && said[0] <= 'z';
    if (continuesSentence && portrait.empty() && !cast.contains(name)) return;
    parsed.speaker = name;
    parsed.portrait = portrait;
    text = said;
}

/// The careful form escapes every sign in the name, and has the colon even with no speaker.
std::string spellLine(const DialogueLine& line, const Cast& cast, bool isCareful) {
    std::vector<std::string> head;
    if (!line.who.empty()) head.push_back(escapeForScreenplay(line.who, isCareful ? escapable : ""));
    if (line.image != usualPortrait(cast, line.who))
        head.push_back(concat("<", escapeForScreenplay(line.image, "<>{}:"), ">"));
    std::vector<std::string> parts;
    if (line.guard) parts.push_back(concat("[", escapeForScreenplay(*line.guard, "]"), "]"));
    if (isCareful || !head.empty()) parts.push_back(join(head, " ") + ":");
    if (!line.text.empty()) parts.push_back(escapeForScreenplay(line.text, ""));
    if (!line.unknown.empty()) {
        JsonObject object;
        for (const UnknownField& field : line.unknown) object.add(field.name, field.json);
        std::string json = object.onOneLine();
        // JSON spells these characters as the screenplay does.
        for (const auto& [character, spelling] : breakSpellings) {
            for (std::size_t at = 0; (at = json.find(character, at)) != noSign;)
                json.replace(at, character.size(), spelling);
        }
        parts.push_back("@" + json);
    }
    return join(parts, " ");
}

}  // namespace

std::optional<ScreenplayLine> parseScreenplayLine(std::string_view paragraph, const Cast& cast) {
    std::string_view text = withoutEdgeSpaces(paragraph);
    if (trimmed(text).empty()) return std::nullopt;
    ScreenplayLine parsed;
    takeUnknownFields(text, parsed);
    takeCondition(text, parsed);
    takeSpeaker(text, cast, parsed);
    parsed.text = text;
    DialogueLine& line = parsed.line;
    line.text = unescapeScreenplay(text);
    line.who = unescapeScreenplay(parsed.speaker);
    line.image = parsed.portrait.empty() ? usualPortrait(cast, line.who) : insideBrackets(parsed.portrait);
    return parsed;
}

std::string writeScreenplayLine(const DialogueLine& line, const Cast& cast) {
    std::string plain = spellLine(line, cast, false);
    const std::optional<ScreenplayLine> read = parseScreenplayLine(plain, cast);
    return read && read->line == line ? plain : spellLine(line, cast, true);
}

DialogueLines parseScreenplay(std::string_view text, const Cast& cast) {
    DialogueLines lines;
    while (!text.empty()) {
        if (auto parsed = parseScreenplayLine(takeLine(text), cast)) lines.push_back(std::move(parsed->line));
    }
    return lines;
}

std::string writeScreenplay(const DialogueLines& lines, const Cast& cast) {
    std::vector<std::string> paragraphs;
    for (const DialogueLine& line : lines) paragraphs.push_back(writeScreenplayLine(line, cast));
    return join(paragraphs, "\n");
}

}  // namespace loopgraph
