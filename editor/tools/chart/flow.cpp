#include "editor/tools/chart/flow.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/model/text.hpp"
#include "editor/tools/chart/arrow_labels.hpp"

namespace loopgraph::chart {
namespace {

bool soundsLikeAStart(const Part& part) {
    constexpr auto words =
        std::to_array<std::string_view>({"start", "begin", "boot", "init", "splash", "title"});
    return part.kind == LoopKind::Title || std::ranges::any_of(words, [&](std::string_view word) {
               return equalIgnoringAsciiCase(part.name, word) || equalIgnoringAsciiCase(part.label, word);
           });
}

}  // namespace

Flow::Flow(const Chart& chart)
    : chart_(chart), next_(chart.parts.size()), previous_(next_), level_(next_), pushed_(next_) {
    const auto connect = [&](std::size_t from, std::size_t to, Verb verb) {
        if (verb != Verb::Exit) (verb == Verb::Push ? pushed_ : level_)[from].push_back(to);
        next_[from].push_back(to);
        previous_[to].push_back(from);
    };
    const bool pushes = std::ranges::any_of(
        chart.edges, [](const Edge& edge) { return verbNamedIn(edge.label) == Verb::Push; });
    for (const Edge& edge : chart.edges) {
        const Verb verb = verbNamedIn(edge.label);
        const bool endsGame = chart.parts[edge.to].role != Role::Loop || (verb == Verb::Exit && !pushes);
        if (!endsGame) connect(edge.from, edge.to, verb);
    }
    // Play does not rest in a group, so one that leads nowhere must not count as a way out.
    std::vector<bool> leadsOn(chart.parts.size());
    for (std::size_t part = 0; part < chart.parts.size(); ++part) leadsOn[part] = !next_[part].empty();
    for (std::size_t part = 0; part < chart.parts.size(); ++part) {
        std::size_t group = chart.parts[part].parent;
        while (group != none && !leadsOn[group]) group = chart.parts[group].parent;
        if (group != none && chart.parts[part].role != Role::Point) connect(part, group, Verb::Replace);
    }
}

std::vector<std::size_t> Flow::explore(const Lists& lists, std::size_t first, std::vector<bool>& seen) {
    std::vector<std::size_t> finished;
    std::vector<std::pair<std::size_t, std::size_t>> path;
    const auto enter = [&](std::size_t part) {
        if (!seen[part]) path.emplace_back(part, 0);
        seen[part] = true;
    };
    for (enter(first); !path.empty();) {
        auto& [part, taken] = path.back();
        if (taken < lists[part].size()) {
            enter(lists[part][taken++]);
        } else {
            finished.push_back(part);
            path.pop_back();
        }
    }
    return finished;
}

std::size_t Flow::guessStart(std::vector<std::size_t> likely) const {
    constexpr std::size_t mostOfASort = 8;
    likely.resize(std::min(likely.size(), mostOfASort));
    const auto consider = [&](auto&& fits) {
        const std::size_t most = likely.size() + mostOfASort;
        for (std::size_t part = 0; part < next_.size() && likely.size() < most; ++part) {
            if (chart_.parts[part].role == Role::Loop && fits(part)) likely.push_back(part);
        }
    };
    consider([&](std::size_t part) { return soundsLikeAStart(chart_.parts[part]); });
    consider([&](std::size_t part) { return previous_[part].empty() && !next_[part].empty(); });
    consider([](std::size_t) { return true; });
    std::vector<std::size_t> reaches;
    for (const std::size_t part : likely) {
        std::vector<bool> seen(next_.size());
        reaches.push_back(explore(next_, part, seen).size());
    }
    return likely[std::ranges::max_element(reaches) - reaches.begin()];
}

std::vector<std::vector<std::size_t>> Flow::traps(std::size_t start) const {
    // Kosaraju's search for the strongly connected sets.
    std::vector<std::size_t> order;
    std::vector<bool> seen(next_.size());
    for (std::size_t part = 0; part < next_.size(); ++part) {
        for (const std::size_t found : explore(next_, part, seen)) order.push_back(found);
    }
    seen.assign(seen.size(), false);
    Lists traps;
    for (auto first = order.rbegin(); first != order.rend(); ++first) {
        std::vector<std::size_t> set = explore(previous_, *first, seen);
        std::ranges::sort(set);
        const auto holds = [&](std::size_t part) { return std::ranges::binary_search(set, part); };
        const auto staysIn = [&](std::size_t part) { return std::ranges::all_of(next_[part], holds); };
        const auto isEntered = [&](std::size_t part) { return !std::ranges::all_of(previous_[part], holds); };
        if (holds(start) || !std::ranges::all_of(set, staysIn) || std::ranges::none_of(set, isEntered))
            continue;
        std::erase_if(set, [&](std::size_t part) { return chart_.parts[part].role != Role::Loop; });
        traps.push_back(std::move(set));
    }
    return traps;
}

std::vector<std::size_t> Flow::heights(std::size_t start) const {
    std::vector<std::size_t> heights(next_.size(), none);
    std::vector<bool> seen(next_.size());
    std::vector<std::size_t> entries{start};
    for (std::size_t height = 0; !entries.empty(); ++height) {
        for (const std::size_t entry : std::exchange(entries, {})) {
            for (const std::size_t part : explore(level_, entry, seen)) {
                heights[part] = height;
                entries.insert(entries.end(), pushed_[part].begin(), pushed_[part].end());
            }
        }
    }
    return heights;
}

}  // namespace loopgraph::chart
