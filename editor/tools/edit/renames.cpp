#include "editor/tools/edit/renames.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/model/place.hpp"

namespace loopgraph {
namespace {

using Kind = Rename::Kind;

/// How often each name stands somewhere.
struct Tally {
    void add(const std::vector<Variable>& variables, int weight) {
        for (const Variable& variable : variables) counts[Kind::Variable][variable.name] += weight;
    }

    void add(const Owner& owner, int weight) {
        for (const Transition& transition : owner.transitions) {
            for (const Trigger& trigger : transition.on) {
                if (trigger.kind == TriggerKind::Signal) counts[Kind::Signal][trigger.text] += weight;
                if (trigger.kind == TriggerKind::Choice) counts[Kind::Choice][trigger.text] += weight;
            }
        }
    }

    void add(const Loop& loop, int weight) {
        counts[Kind::Loop][loop.id] += weight;
        add(loop.variables, weight);
        add(static_cast<const Owner&>(loop), weight);
    }

    void addDeclarations(const Game& game, int weight) {
        add(game.variables, weight);
        for (const Action& action : game.actions) counts[Kind::Action][action.name] += weight;
    }

    /// The lists are equally long.
    template <class T>
    void addChanges(const SharedList<T>& before, const SharedList<T>& after) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (&before[i] == &after[i]) continue;
            add(before[i], -1);
            add(after[i], 1);
        }
    }

    std::map<Kind, std::map<std::string_view, int>> counts;
};

}  // namespace

bool RenameLog::follow(const Game& game) {
    const Game before = std::exchange(game_, game);
    if (before.loops.size() != game.loops.size() || before.groups.size() != game.groups.size()) return false;
    Tally changes;
    changes.addDeclarations(before, -1);
    changes.addDeclarations(game, 1);
    changes.addChanges(before.loops, game.loops);
    changes.addChanges(before.groups, game.groups);
    bool any = false;
    for (auto& [kind, counts] : changes.counts) {
        // One name has gone as often as one other has come.
        std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
        if (counts.size() != 2 || counts.begin()->second != -counts.rbegin()->second) continue;
        Rename rename{kind, std::string(counts.begin()->first), std::string(counts.rbegin()->first)};
        if (counts.begin()->second > 0) std::swap(rename.from, rename.to);
        note(std::move(rename));
        any = true;
    }
    return any;
}

void RenameLog::note(Rename rename) {
    bool wasHalfTyped = false;
    for (std::size_t i = 0; i < renames_.size(); ++i) {
        if (renames_[i].kind != rename.kind || renames_[i].to != rename.from) continue;
        renames_[i].to = rename.to;
        wasHalfTyped = i >= settled_;
    }
    if (!wasHalfTyped) renames_.push_back(std::move(rename));
}

const std::vector<Rename>& RenameLog::settle() {
    Tally all;
    all.addDeclarations(game_, 1);
    for (const Loop& loop : game_.loops) all.add(loop, 1);
    for (const Group& group : game_.groups) all.add(group, 1);
    std::erase_if(renames_, [&](const Rename& rename) {
        const auto& names = all.counts[rename.kind];
        return rename.from.empty() || names.contains(rename.from) || !names.contains(rename.to);
    });
    settled_ = renames_.size();
    return renames_;
}

}  // namespace loopgraph
