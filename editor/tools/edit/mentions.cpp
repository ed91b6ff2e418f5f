#include "editor/tools/edit/mentions.hpp"

#include <algorithm>

#include "core/model/expression.hpp"
#include "core/model/placeholders.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// Takes it off the text, with the blanks after it.
std::string_view takePlayWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trimmed(text.substr(word.size()));
    return word;
}

/// The names of that kind in an instruction.
std::vector<std::string_view> namesInInstruction(std::string_view rest, NameKind kind) {
    using enum NameKind;
    const std::string_view word = takePlayWord(rest);
    if (kind == Variable && (word == "set" || word == "write" || word == "expect")) return namesIn(rest);
    if (kind == Variable && word == "choose") return placeholdersIn(rest);
    if (kind == Variable && (word == "saved" || word == "put")) return {takePlayWord(rest)};
    if (kind == Signal && (word == "signal" || word == "raise")) return {rest};
    if (kind == Choice && word == "choose") return {rest};
    std::vector<std::string_view> loops;
    while (kind == Loop && (word == "step-until" || word == "expect-stack") && !rest.empty())
        loops.push_back(takePlayWord(rest));
    return loops;
}

/// Likewise in what a recording notes, such as `> 3 init cave` or `> 3 update: signal "won"`.
std::vector<std::string_view> namesInEffect(std::string_view rest, NameKind kind) {
    using enum NameKind;
    rest = trimmed(rest.substr(1));
    takePlayWord(rest);
    if (const std::size_t hookEnd = rest.find(": "); hookEnd < rest.find('"'))
        rest.remove_prefix(hookEnd + 2);
    const std::string_view word = takePlayWord(rest);
    if (kind == Variable && (word == "set" || word == "write")) return {takePlayWord(rest)};
    if (kind == Signal && (word == "signal" || word == "raise")) return {rest};
    if (kind == Loop &&
        (word == "init" || word == "end" || word == "pause" || word == "resume" || word == "checkpoint"))
        return {rest};
    return {};
}

}  // namespace

std::vector<Mention> mentionsInPlayFile(std::string_view text, const Rename& rename) {
    std::vector<Mention> mentions;
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = trimmed(takeLine(rest));
        const bool isEffect = line.starts_with('>');
        for (const std::string_view name :
             (isEffect ? namesInEffect : namesInInstruction)(line, rename.kind)) {
            // A body's signal is noted in quotes, and a host's without.
            const bool isQuoted = isEffect && name.starts_with('"');
            const auto written = [&](const std::string& plain) {
                return isQuoted ? jsonString(plain) : plain;
            };
            if (name != written(rename.from)) continue;
            mentions.push_back({static_cast<std::size_t>(name.data() - text.data()), name.size(), number});
            if (rename.to) mentions.back().replacement = written(*rename.to);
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
