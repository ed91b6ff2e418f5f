#include "editor/tools/edit/mentions.hpp"

#include <algorithm>

#include "core/model/expression.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

using Kind = Rename::Kind;
using Words = std::vector<std::string_view>;

constexpr std::string_view blanks = " \t";

Words wordsOf(std::string_view text) {
    Words words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size())))
        words.push_back(text.substr(0, text.find_first_of(blanks)));
    return words;
}

/// The names of that kind in a line of a play file.
Words namesInLine(std::string_view line, Kind kind) {
    line = trimmed(line);
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    const std::string_view rest = trimmed(line.substr(word.size()));
    if (kind == Kind::Loop && (word == "step-until" || word == "expect-stack")) return wordsOf(rest);
    if (kind == Kind::Variable && (word == "set" || word == "write" || word == "expect"))
        return namesIn(rest);
    if (kind == Kind::Variable && word == "saved") return {rest.substr(0, rest.find_first_of(blanks))};
    if ((kind == Kind::Signal && word == "signal") || (kind == Kind::Choice && word == "choose"))
        return {rest};
    return {};
}

bool endsWithName(std::string_view code, std::string_view name) {
    if (!code.ends_with(name)) return false;
    code.remove_suffix(name.size());
    return code.empty() || !isIdentifierPart(code.back());
}

/// Whether a text that follows that code is a name of that kind for sure.
bool leadsToName(std::string_view code, Kind kind) {
    code = code.substr(0, code.find_last_not_of(" \t(") + 1);
    if (kind == Kind::Variable) return endsWithName(code, "vars[");
    const Words calls = kind == Kind::Signal
                            ? Words{"signal"}
                            : Words{"input.held", "input.pressed", "input.released", "input.held_for"};
    return std::ranges::any_of(calls, [&](std::string_view call) { return endsWithName(code, call); });
}

std::string escaped(std::string_view text, char quote) {
    std::string literal;
    for (const char letter : text) {
        if (letter == quote || letter == '\\') literal += '\\';
        literal += letter;
    }
    return literal;
}

}  // namespace

std::vector<Mention> mentionsInPlayFile(std::string_view text, const Rename& rename) {
    std::vector<Mention> mentions;
    std::string_view rest = text;
    for (int line = 1; !rest.empty(); ++line) {
        for (const std::string_view name : namesInLine(takeLine(rest), rename.kind)) {
            if (name == rename.from)
                mentions.push_back(
                    {static_cast<std::size_t>(name.data() - text.data()), name.size(), line, rename.to});
        }
    }
    return mentions;
}

std::vector<Mention> mentionsInScript(std::string_view text, const Rename& rename) {
    std::vector<Mention> mentions;
    if (rename.kind == Kind::Loop || rename.kind == Kind::Choice) return mentions;
    const std::size_t length = rename.from.size();
    std::string_view rest = text;
    for (int line = 1; !rest.empty(); ++line) {
        const std::string_view code = takeLine(rest);
        for (std::size_t at = code.find(rename.from, 1); at != std::string_view::npos;
             at = code.find(rename.from, at + 1)) {
            Mention mention{static_cast<std::size_t>(code.data() - text.data()) + at, length, line};
            const char before = code[at - 1];
            const char after = at + length < code.size() ? code[at + length] : '\n';
            if ((before == '"' || before == '\'') && after == before) {
                if (leadsToName(code.substr(0, at - 1), rename.kind))
                    mention.replacement = escaped(rename.to, before);
            } else if (rename.kind == Kind::Variable && endsWithName(code.substr(0, at), "vars.") &&
                       !isIdentifierPart(after)) {
                mention.replacement = rename.to;
            } else {
                continue;
            }
            mentions.push_back(std::move(mention));
        }
    }
    return mentions;
}

std::string rewritten(std::string text, std::vector<Mention> mentions) {
    std::ranges::sort(mentions, std::greater{}, &Mention::offset);
    for (const Mention& mention : mentions) {
        if (mention.replacement) text.replace(mention.offset, mention.length, *mention.replacement);
    }
    return text;
}

}  // namespace loopgraph
