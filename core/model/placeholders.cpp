#include "core/model/placeholders.hpp"

#include <algorithm>

#include "core/model/names.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// The variable's name that follows a brace, if `}` or `:` follows it in turn.
std::string_view nameAfterBrace(std::string_view text, std::size_t brace) {
    std::size_t end = brace + 1;
    while (end < text.size() && isIdentifierPart(text[end])) ++end;
    if (end == text.size() || (text[end] != '}' && text[end] != ':')) return {};
    const std::string_view name = text.substr(brace + 1, end - brace - 1);
    return whyNotAVariableName(name) ? std::string_view() : name;
}

}  // namespace

std::vector<Placeholder> parsePlaceholders(std::string_view text) {
    std::vector<Placeholder> found;  // One for each brace, until the end.
    std::vector<std::size_t> unclosed;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{') {
            const std::string_view name = nameAfterBrace(text, at);
            unclosed.push_back(found.size());
            found.push_back({name, !name.empty() && text[at + name.size() + 1] == ':', at});
        } else if (!unclosed.empty() && (text[at] == '|' || text[at] == '}')) {
            Placeholder& innermost = found[unclosed.back()];
            if (innermost.bar == 0) innermost.bar = at;
            if (text[at] == '|') continue;
            innermost.close = at;
            unclosed.pop_back();
        }
    }
    std::erase_if(found, [](const Placeholder& brace) { return brace.name.empty() || brace.close == 0; });
    return found;
}

std::vector<std::string_view> placeholdersIn(std::string_view text) {
    std::vector<std::string_view> names;
    for (const Placeholder& placeholder : parsePlaceholders(text)) names.push_back(placeholder.name);
    return names;
}

std::string fillPlaceholders(std::string_view text, const VariableLookup& valueOf, int version) {
    std::string filled;
    std::size_t done = 0;
    const auto copyAndSkip = [&](std::size_t copyTo, std::size_t skipTo) {
        filled += text.substr(done, copyTo - done);
        done = skipTo;
    };
    // For each branch that is being copied: where it ends, and where its placeholder does.
    std::vector<std::pair<std::size_t, std::size_t>> branches;
    const auto leaveBranchesUpTo = [&](std::size_t offset) {
        for (; !branches.empty() && branches.back().first <= offset; branches.pop_back())
            copyAndSkip(branches.back().first, branches.back().second);
    };
    for (const auto& [name, isConditional, open, bar, close] : parsePlaceholders(text)) {
        leaveBranchesUpTo(open);
        const std::optional<Value> value = open < done ? std::nullopt : valueOf(name);
        if (!value) continue;
        if (!isConditional) {
            copyAndSkip(open, close + 1);
            filled += toText(*value);
        } else if (version > 1 && typeOf(*value) == ValueType::Boolean) {
            const bool isTrue = std::get<bool>(*value);
            const std::size_t afterColon = open + name.size() + 2;
            copyAndSkip(open,
                        isTrue ? afterColon + (text[afterColon] == ' ' ? 1 : 0) : std::min(bar + 1, close));
            branches.emplace_back(isTrue ? bar : close, close + 1);
        }
    }
    leaveBranchesUpTo(text.size());
    return filled.append(text.substr(done));
}

}  // namespace loopgraph
