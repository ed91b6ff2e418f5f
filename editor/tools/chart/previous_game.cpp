#include "editor/tools/chart/previous_game.hpp"

#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/merge/item_matching.hpp"

namespace loopgraph::chart {
namespace {

struct FieldKeeper {
    bool isExport;
    const Source& diagram;
    std::vector<std::string> losses;

    template <class Record>
    void fill(Record& record, const Record& old) const {
        fillFields(record, old, InDiagram::None);
        if (!isExport) fillFields(record, old, InDiagram::Export);
    }

    /// The fields of a record that no import could bring back, other than its place on the canvas.
    template <class Record>
    std::string fieldsAtStake(const Record& old) const {
        Record kept;
        fill(kept, old);
        std::vector<std::string> names;
        forEachFieldOf<Record>([&](const auto& field) {
            const bool isPlace = field.name == "position" || field.name == "bend" || field.name == "labelAt";
            if (!isPlace && kept.*field.member != defaultsOf<Record>().*field.member)
                names.push_back(cited(field.name));
        });
        for (const UnknownField& field : old.unknown) names.push_back(cited(field.name));
        return join(names, ", ");
    }

    void keepTransitions(Owner& owner, const Owner& old) {
        const auto whole = [](const Transition& t) {
            return concat(describeRule(t), "\n", describeEffect(t));
        };
        const auto effect = [](const Transition& t) { return describeEffect(t); };
        const auto triggers = [](const Transition& t) { return describeRule({.on = t.on}); };
        const auto matches =
            matchItems(old.transitions, owner.transitions, whole, describeRule, triggers, effect);
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const Transition& before = old.transitions[i];
            if (matches[i] != unmatched) {
                fill(owner.transitions[matches[i]], before);
                for (Trigger& trigger : owner.transitions[matches[i]].on) {
                    for (const Trigger& oldTrigger : before.on) {
                        if (describe(trigger) == describe(oldTrigger)) trigger.unknown = oldTrigger.unknown;
                    }
                }
            } else if (const std::string fields = fieldsAtStake(before); !fields.empty()) {
                losses.push_back(concat("The transition ", cited(describeRule(before)), " of ", cited(old.id),
                                        " is not in the diagram, so it is deleted, with its ", fields, "."));
            }
        }
    }

    /// Those that were there before also keep their order, and the new ones follow.
    template <class Record>
    SharedList<Record> keepOwners(const SharedList<Record>& newItems, const SharedList<Record>& oldItems) {
        const auto matches = matchItems(oldItems, newItems, &Owner::id, &Owner::shownName);
        const bool anyIsNew = oldItems.size() - std::ranges::count(matches, unmatched) < newItems.size();
        std::vector<bool> isNew(newItems.size(), true);
        SharedList<Record> owners;
        for (std::size_t i = 0; i < oldItems.size(); ++i) {
            const Record& old = oldItems[i];
            if (matches[i] != unmatched) {
                isNew[matches[i]] = false;
                Record owner = newItems[matches[i]];
                fill(owner, old);
                if (owner.id == old.id && owner.shownName() == old.shownName()) owner.label = old.label;
                keepTransitions(owner, old);
                owners.append(std::move(owner));
            } else if (const std::string fields = fieldsAtStake(old); !fields.empty() && anyIsNew) {
                throw FileError(
                    concat(diagram.name(), ": ", cited(old.id), " is not in the diagram, and a new name is. ",
                           "If it was renamed, its ", fields, " would be lost, so nothing was written. ",
                           "Rename or delete it in the game first, or import to another file."));
            } else if (!fields.empty()) {
                losses.push_back(concat(cited(old.id), " is not in the diagram, so it is deleted, with its ",
                                        fields, "."));
            }
        }
        for (std::size_t i = 0; i < newItems.size(); ++i) {
            if (isNew[i]) owners.append(newItems[i]);
        }
        return owners;
    }
};

}  // namespace

bool isSameGame(const Game& imported, const Game& previous) {
    const LoopIndex loops(previous);
    const std::size_t shared = std::ranges::count_if(
        imported.loops, [&](const Loop& loop) { return loops.find(loop.id).has_value(); });
    return (!imported.title.empty() && imported.title == previous.title) ||
           (shared > 0 && 2 * shared >= std::min(imported.loops.size(), previous.loops.size()));
}

std::vector<std::string> keepFromPrevious(Game& game, const Game& previous, bool isExport,
                                          const Source& diagram) {
    FieldKeeper keeper{isExport, diagram};
    keeper.fill(game, previous);
    game.version = isExport ? std::max(game.version, previous.version) : previous.version;
    game.loops = keeper.keepOwners(game.loops, previous.loops);
    game.groups = keeper.keepOwners(game.groups, previous.groups);
    return std::move(keeper.losses);
}

}  // namespace loopgraph::chart
