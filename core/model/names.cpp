#include "core/model/names.hpp"

#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph {
namespace {

std::optional<std::string> whyNotAnIdentifier(std::string_view text, std::string_view what) {
    if (isIdentifier(text)) return std::nullopt;
    if (text.empty()) return concat("An empty text cannot be ", what, ".");
    return concat(cited(text), " cannot be ", what,
                  ": use the letters A to Z, digits and `_`, and no digit first.");
}

}  // namespace

std::optional<std::string> whyNotAnId(std::string_view text) {
    if (text.size() > longestId && isIdentifier(text)) {
        return concat(cited(text), " is too long for an id: the most is ", longestId, " characters.");
    }
    return whyNotAnIdentifier(text, "an id");
}

std::optional<std::string> whyNotAVariableName(std::string_view text) {
    for (const std::string_view word : {"and", "or", "not", "true", "false"}) {
        if (text == word)
            return concat(cited(text), " cannot be a variable's name: expressions use that word.");
    }
    return whyNotAnIdentifier(text, "a variable's name");
}

std::optional<std::string> whyNotATrigger(const Trigger& trigger) {
    const bool isName = trigger.kind == TriggerKind::Choice || trigger.kind == TriggerKind::Signal;
    if (!isName && trigger.kind != TriggerKind::Command) return std::nullopt;
    const auto fault = [&](std::string_view rule) { return concat("A ", wordFor(trigger.kind), rule); };
    const std::string_view core = trimmed(trigger.text);
    if (core.empty()) return fault(" cannot be empty.");
    if (trigger.text.find_first_of("\n\r") != std::string::npos) return fault(" must be one line of text.");
    if (isName && core.size() != trigger.text.size()) return fault(" cannot start or end with white space.");
    return std::nullopt;
}

bool isExtensionField(std::string_view name) {
    return name.starts_with("x-") || name == "$schema";
}

std::string idFrom(std::string_view text, std::string_view fallback) {
    constexpr std::size_t roomForANumber = 8;
    std::string id;
    for (const char c : foldCaseAndAccents(text)) {
        if (isIdentifierPart(c)) {
            id += c;
        } else if (!id.empty() && id.back() != '_') {
            id += '_';
        }
    }
    if (!id.empty() && isDigit(id[0])) id = concat(fallback, "_", id);
    id = id.substr(0, longestId - roomForANumber);
    while (id.ends_with('_')) id.pop_back();
    return id.empty() ? std::string(fallback) : id;
}

}  // namespace loopgraph
