#include "editor/tools/edit/renames.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "core/model/game_index.hpp"
#include "core/model/placeholders.hpp"

namespace loopgraph {
namespace {

/// How often each name occurs. A weight of -1 subtracts.
struct NameCounts {
    void add(const std::vector<Variable>& variables, int weight) {
        for (const Variable& variable : variables) counts[NameKind::Variable][variable.name] += weight;
    }

    void add(const Owner& owner, int weight) {
        for (const Transition& transition : owner.transitions) {
            for (const Trigger& trigger : transition.on) {
                if (trigger.kind == TriggerKind::Signal) counts[NameKind::Signal][trigger.text] += weight;
                if (trigger.kind == TriggerKind::Choice) counts[NameKind::Choice][trigger.text] += weight;
            }
        }
    }

    void add(const Loop& loop, int weight) {
        counts[NameKind::Loop][loop.id] += weight;
        add(loop.variables, weight);
        add(static_cast<const Owner&>(loop), weight);
    }

    /// Skips what the two lists share, from their fronts or from their backs.
    template <class T>
    void addDifference(const SharedList<T>& before, const SharedList<T>& after) {
        std::size_t oldSize = before.size();
        std::size_t newSize = after.size();
        while (oldSize > 0 && newSize > 0 && &before[oldSize - 1] == &after[newSize - 1])
            --oldSize, --newSize;
        for (std::size_t i = 0; i < std::max(oldSize, newSize); ++i) {
            if (i < oldSize && i < newSize && &before[i] == &after[i]) continue;
            if (i < oldSize) add(before[i], -1);
            if (i < newSize) add(after[i], 1);
        }
    }

    NameCounts() = default;
    NameCounts(const Game& before, const Game& after) {
        add(before.variables, -1);
        add(after.variables, 1);
        for (const Action& action : before.actions) --counts[NameKind::Action][action.name];
        for (const Action& action : after.actions) ++counts[NameKind::Action][action.name];
        addDifference(before.loops, after.loops);
        addDifference(before.groups, after.groups);
    }

    bool has(NameKind kind, std::string_view name) { return counts[kind].contains(name); }

    std::map<NameKind, std::map<std::string_view, int>> counts;
};

/// The scripts of the loops that have the old name: as their id, as a variable, or in a transition of theirs
/// or of a group around them. A script occurs once for each such loop.
std::multiset<std::string> scriptsWithOldName(const Game& game, const Rename& rename) {
    const auto hasIt = [&](const auto& owner) {
        NameCounts names;
        names.add(owner, 1);
        return names.has(rename.kind, rename.from);
    };
    const GroupTree tree(game);
    std::vector<std::size_t> groups;
    for (std::size_t group = 0; group < game.groups.size(); ++group) {
        if (hasIt(game.groups[group])) groups.push_back(group);
    }
    std::multiset<std::string> scripts;
    for (const Loop& loop : game.loops) {
        const auto holdsIt = [&](std::size_t group) { return tree.holds(group, loop); };
        if (!loop.script.empty() && (hasIt(loop) || std::ranges::any_of(groups, holdsIt)))
            scripts.insert(std::filesystem::path(loop.script).lexically_normal());
    }
    return scripts;
}

}  // namespace

bool RenameLog::follow(const Game& game) {
    const Game before = std::exchange(game_, game);
    const bool hasSameOwners =
        before.loops.size() == game.loops.size() && before.groups.size() == game.groups.size();
    bool any = false;
    bool renamesVariable = false;
    NameCounts changes(before, game);
    for (auto& [kind, counts] : changes.counts) {
        // The choices that show a renamed variable have changed with it, and files follow that rename.
        const bool followsVariable = kind == NameKind::Choice && renamesVariable;
        std::erase_if(counts, [&](const auto& entry) {
            return entry.second == 0 || (followsVariable && !placeholdersIn(entry.first).empty());
        });
        // It is a rename if one name has gone as often as one other has come.
        const bool isRename =
            hasSameOwners && counts.size() == 2 && counts.begin()->second == -counts.rbegin()->second;
        renamesVariable |= kind == NameKind::Variable && isRename;
        for (const auto& [name, count] : counts) {
            if (count > 0) continue;
            Rename rename{kind, std::string(name)};
            if (isRename)
                rename.to = name == counts.begin()->first ? counts.rbegin()->first : counts.begin()->first;
            note(rename, before);
            any = true;
        }
    }
    return any;
}

void RenameLog::note(const Rename& rename, const Game& before) {
    bool wasHalfTyped = false;
    for (LoggedRename& entry : entries_) {
        if (entry.kind != rename.kind || entry.to != rename.from) continue;
        entry.to = rename.to;
        wasHalfTyped = !entry.isReported;
    }
    if (wasHalfTyped) return;
    // A name that has come back in between may now go another way.
    std::erase_if(entries_, [&](const LoggedRename& entry) {
        return entry.kind == rename.kind && entry.from == rename.from;
    });
    entries_.push_back({rename, before});
}

bool RenameLog::contains(const Rename& rename) const {
    return std::ranges::any_of(entries_, [&](const Rename& entry) { return entry == rename; });
}

void RenameLog::erase(const Rename& rename) {
    std::erase_if(entries_, [&](const Rename& entry) { return entry == rename; });
}

std::vector<PendingRename> RenameLog::pending() {
    const Game empty;
    NameCounts names(empty, game_);
    std::vector<PendingRename> found;
    for (LoggedRename& entry : std::exchange(entries_, {})) {
        PendingRename rename{static_cast<const Rename&>(entry), {}, names.has(entry.kind, entry.from)};
        if (rename.to && (rename.to->empty() || !names.has(rename.kind, *rename.to))) rename.to.reset();
        const std::multiset<std::string> had = scriptsWithOldName(entry.before, entry);
        const std::multiset<std::string> have = scriptsWithOldName(game_, entry);
        std::ranges::set_difference(had, have, std::inserter(rename.scripts, rename.scripts.end()));
        if (entry.from.empty() || (rename.isPartial && rename.scripts.empty())) continue;
        found.push_back(std::move(rename));
        entry.isReported = true;
        entries_.push_back(std::move(entry));
    }
    return found;
}

}  // namespace loopgraph
