#include "editor/tools/chart/flow_guesses.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/model/text.hpp"
#include "editor/tools/chart/arrow_labels.hpp"

namespace loopgraph::chart {
namespace {

/// `words` has a space at each end. `MainMenu` and `main_menu` both hold the word `menu`.
bool holdsAnyWord(std::string_view text, std::string_view words) {
    const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto isLetter = [](char c) { return isIdentifierStart(c) && c != '_'; };
    for (std::size_t begin = 0, end = 1; begin < text.size(); begin = end++) {
        if (!isLetter(text[begin])) continue;
        while (end < text.size() && isLetter(text[end]) && (isLower(text[end]) || !isLower(text[end - 1])))
            ++end;
        if (words.find(concat(" ", lowerAscii(text.substr(begin, end - begin)), " ")) != none) return true;
    }
    return false;
}

bool isNamedWith(const ChartNode& node, std::string_view words) {
    // A word in a sentence says little about what the node is.
    constexpr std::size_t longestName = 32;
    return holdsAnyWord(node.name, words) ||
           (node.label.size() <= longestName && holdsAnyWord(node.label, words));
}

}  // namespace

std::optional<LoopKind> kindSuggestedByName(const ChartNode& node) {
    if (isNamedWith(node, " end ending win won victory credits over lose lost defeat quit exit "))
        return LoopKind::Ending;
    if (isNamedWith(node, " menu options settings pause paused inventory shop help choose select "))
        return LoopKind::Menu;
    return std::nullopt;
}

FlowGuesses::FlowGuesses(const Chart& chart)
    : chart_(chart), next_(chart.nodes.size()), previous_(next_), replacing_(next_), pushing_(next_) {
    const auto connect = [&](std::size_t from, std::size_t to, Verb verb) {
        if (verb != Verb::Exit) (verb == Verb::Push ? pushing_ : replacing_)[from].push_back(to);
        next_[from].push_back(to);
        previous_[to].push_back(from);
    };
    const bool pushes = std::ranges::any_of(
        chart.edges, [](const ChartEdge& edge) { return verbInLabel(edge.label) == Verb::Push; });
    for (const ChartEdge& edge : chart.edges) {
        const Verb verb = verbInLabel(edge.label);
        const bool endsGame = chart.nodes[edge.to].role != NodeRole::Loop || (verb == Verb::Exit && !pushes);
        if (!endsGame) connect(edge.from, edge.to, verb);
    }
    // Play does not rest in a group, so one that leads nowhere must not count as a way out.
    std::vector<bool> leadsOn(chart.nodes.size());
    for (std::size_t node = 0; node < chart.nodes.size(); ++node) leadsOn[node] = !next_[node].empty();
    for (std::size_t node = 0; node < chart.nodes.size(); ++node) {
        std::size_t group = chart.nodes[node].parent;
        while (group != none && !leadsOn[group]) group = chart.nodes[group].parent;
        if (group != none && chart.nodes[node].role != NodeRole::Marker) connect(node, group, Verb::Replace);
    }
}

std::vector<std::size_t> FlowGuesses::explore(const Adjacency& edges, std::size_t first,
                                              std::vector<bool>& seen) {
    std::vector<std::size_t> finished;
    std::vector<std::pair<std::size_t, std::size_t>> path;
    const auto enter = [&](std::size_t node) {
        if (!seen[node]) path.emplace_back(node, 0);
        seen[node] = true;
    };
    for (enter(first); !path.empty();) {
        auto& [node, taken] = path.back();
        if (taken < edges[node].size()) {
            enter(edges[node][taken++]);
        } else {
            finished.push_back(node);
            path.pop_back();
        }
    }
    return finished;
}

std::size_t FlowGuesses::start(const std::vector<std::size_t>& groupStarts) const {
    const auto isSource = [&](std::size_t node) { return previous_[node].empty() && !next_[node].empty(); };
    const auto isNamedSo = [&](std::size_t node) {
        return chart_.nodes[node].kind == LoopKind::Title ||
               isNamedWith(chart_.nodes[node], " start begin boot init launch logo splash intro title ");
    };
    // Each candidate costs a search, so only the first few of each sort are tried.
    constexpr std::size_t mostOfASort = 8;
    std::vector<std::size_t> candidates = groupStarts;
    candidates.resize(std::min(candidates.size(), mostOfASort));
    const auto consider = [&](auto&& fits) {
        const std::size_t most = candidates.size() + mostOfASort;
        for (std::size_t node = 0; node < next_.size() && candidates.size() < most; ++node) {
            if (chart_.nodes[node].role == NodeRole::Loop && fits(node)) candidates.push_back(node);
        }
    };
    consider([&](std::size_t node) { return isSource(node) && isNamedSo(node); });
    consider([&](std::size_t node) { return isSource(node) || isNamedSo(node); });
    const std::size_t likely = candidates.size();
    consider([](std::size_t) { return true; });
    std::vector<std::size_t> reaches;
    for (const std::size_t node : candidates) {
        std::vector<bool> seen(next_.size());
        reaches.push_back(explore(next_, node, seen).size());
    }
    // A side entrance may reach more than the start does, so a likely one need only reach over half as much.
    const std::size_t most = std::ranges::max(reaches);
    std::size_t i = 0;
    while (i < likely ? 2 * reaches[i] <= most : reaches[i] < most) ++i;
    return candidates[i];
}

std::vector<std::size_t> FlowGuesses::stops(std::size_t start) const {
    std::vector<std::size_t> found;
    for (std::size_t node = 0; node < next_.size(); ++node) {
        const bool leadsOn = std::ranges::any_of(next_[node], [&](std::size_t to) { return to != node; });
        const bool isEntered =
            std::ranges::any_of(previous_[node], [&](std::size_t from) { return from != node; });
        if (chart_.nodes[node].role == NodeRole::Loop && node != start && isEntered && !leadsOn)
            found.push_back(node);
    }
    return found;
}

std::vector<std::size_t> FlowGuesses::closedCycles(std::size_t start) const {
    std::vector<bool> isReached(next_.size());
    explore(next_, start, isReached);
    std::vector<bool> seen(next_.size());
    for (std::size_t node = 0; node < next_.size(); ++node) {
        const LoopKind kind = chart_.nodes[node].kind;
        if (node == start || next_[node].empty() || kind == LoopKind::Title || kind == LoopKind::Ending)
            explore(previous_, node, seen);
    }
    // The last node that a backward search finishes lies in a set that nothing leads out of.
    std::vector<bool> hasWayOut = seen;
    std::vector<std::size_t> finished;
    for (std::size_t node = 0; node < next_.size(); ++node) {
        if (chart_.nodes[node].role == NodeRole::Loop)
            std::ranges::copy(explore(previous_, node, seen), std::back_inserter(finished));
    }
    std::vector<std::size_t> found;
    for (auto node = finished.rbegin(); node != finished.rend(); ++node) {
        if (isReached[*node] && !explore(previous_, *node, hasWayOut).empty()) found.push_back(*node);
    }
    return found;
}

std::vector<std::size_t> FlowGuesses::stackDepths(std::size_t start) const {
    std::vector<std::size_t> depths(next_.size(), none);
    std::vector<bool> seen(next_.size());
    std::vector<std::size_t> entries{start};
    for (std::size_t depth = 0; !entries.empty(); ++depth) {
        for (const std::size_t entry : std::exchange(entries, {})) {
            for (const std::size_t node : explore(replacing_, entry, seen)) {
                depths[node] = depth;
                entries.insert(entries.end(), pushing_[node].begin(), pushing_[node].end());
            }
        }
    }
    return depths;
}

}  // namespace loopgraph::chart
