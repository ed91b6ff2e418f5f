#include "editor/tools/merge/merge.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/format/json_writer.hpp"
#include "core/format/upgrade.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "editor/tools/merge/list_alignment.hpp"

// The merge works on the games' canonical JSON, so it cannot miss a field. One that is not named here is
// merged as a whole if it is a list or a plain value, and key by key if it is an object.

namespace loopgraph {
namespace {

/// A list that is merged item by item.
struct MergedList {
    std::string_view field;
    std::string_view itemNoun;
    IdentityFields identity;
};

constexpr auto mergedLists = std::to_array<MergedList>({
    {"loops", "loop", {"id", "label"}},
    {"groups", "group", {"id", "label"}},
    {"variables", "variable", {"name"}},
    {"transitions", "transition", {"on", "if"}},
    {"notes", "note", {"position", "text"}},
    {"rules", "rule", {"id", "label"}},
    {"lines", "line", {"text", "who"}},
    {"allow", "code", {}},
    {"formerly", "name", {}},
    {"settings", "setting", {}},
});

/// The JSON of a merged value. Empty if it is left out.
std::string jsonOrNothing(const std::optional<JsonValue>& value) {
    return value ? value->dump() : "";
}

/// The value, if at most one side changed it or both did alike.
std::optional<std::string> withoutConflict(const ThreeVersions& value) {
    const std::string base = jsonOrNothing(value.base);
    const std::string ours = jsonOrNothing(value.ours);
    const std::string theirs = jsonOrNothing(value.theirs);
    if (ours == base) return theirs;
    return theirs == base || theirs == ours ? std::optional(ours) : std::nullopt;
}

class JsonMerger {
public:
    /// `place` is the loop or the like that the object is or lies in, and `path` leads from there to it.
    std::string mergeObject(const ThreeVersions& object, const std::string& place, const std::string& path) {
        std::map<std::string_view, ThreeVersions> fields;
        for (const auto side : {&ThreeVersions::base, &ThreeVersions::ours, &ThreeVersions::theirs}) {
            if (!(object.*side)) continue;
            (object.*side)->forEachField([&](std::string_view name, JsonValue value) {
                fields[name].*side = value;
            });
        }
        JsonObject merged;
        for (const auto& [name, field] : fields) {
            if (const std::string json = mergeField(field, name, place, path); !json.empty())
                merged.add(name, json);
        }
        return merged.onOneLine();
    }

    std::vector<std::string> conflicts;

private:
    std::string mergeField(const ThreeVersions& field, std::string_view name, const std::string& place,
                           const std::string& path) {
        if (const auto json = withoutConflict(field)) return *json;
        const auto holds = [&](JsonType type) {
            // The writer leaves out an empty field of the format's own, which is not the same as deleting it.
            const bool missingIsEmpty = path.empty();
            const auto fits = [&](const auto& value) {
                return value ? value->type() == type : missingIsEmpty;
            };
            return fits(field.ours) && fits(field.theirs) && (!field.base || fits(field.base));
        };
        const auto* list = std::ranges::find(mergedLists, name, &MergedList::field);
        if (holds(JsonType::List) && path.empty() && list != mergedLists.end())
            return mergeList(field, *list, place);
        if (holds(JsonType::List) && path == "actions.") return mergeList(field, {name, "key", {}}, place);
        if (holds(JsonType::Object) && concat(path, name) != "on")
            return mergeObject(field, place, concat(path, name, "."));
        const auto shown = [](const auto& value) { return value ? cited(value->dump()) : "left out"; };
        report(place, concat(cited(concat(path, name)), " is ", shown(field.ours), " in ours, and ",
                             shown(field.theirs), " in theirs. Ours is kept."));
        return jsonOrNothing(field.ours);
    }

    std::string mergeList(const ThreeVersions& lists, const MergedList& list, const std::string& place) {
        const ListAlignment alignment = alignLists(lists, list.identity);
        // Of the transitions that fit, the first wins, and lines are spoken in order.
        const bool isOrdered = list.field == "transitions" || list.field == "lines";
        if (alignment.ordersConflict && isOrdered)
            report(place,
                   concat("The two sides reordered ", cited(list.field), " differently. Our order is kept."));
        std::vector<std::string> merged;
        for (const ThreeVersions& item : alignment.items) {
            if (const auto json = withoutConflict(item)) {
                if (!json->empty()) merged.push_back(*json);
                continue;
            }
            const JsonValue& present = item.ours ? *item.ours : *item.theirs;
            const std::string itemPlace = placeOf(present, list, place, merged.size());
            merged.push_back(item.base && item.ours && item.theirs ? mergeObject(item, itemPlace, "")
                                                                   : present.dump());
            if (!item.ours || !item.theirs) {
                report(itemPlace, concat(item.ours ? "Theirs" : "Ours", " deleted it, and ",
                                         item.ours ? "ours" : "theirs", " changed it. It is kept."));
            } else if (!item.base && list.identity[0] != "id" && list.identity[0] != "name") {
                merged.push_back(item.theirs->dump());
                report(itemPlace, concat("Both sides added one with this ", cited(list.identity[0]),
                                         ". Both are kept, ours first."));
            } else if (!item.base) {
                report(itemPlace, concat("Both sides added it, and they differ in ", differingFields(item),
                                         ". Ours is kept."));
            }
        }
        return jsonList(merged);
    }

    static std::string differingFields(const ThreeVersions& item) {
        std::set<std::string> names;
        for (const JsonValue& side : {*item.ours, *item.theirs}) {
            side.forEachField([&](std::string_view name, JsonValue) {
                if (jsonOrNothing(item.ours->find(name)) != jsonOrNothing(item.theirs->find(name)))
                    names.insert(cited(name));
            });
        }
        return join(names, ", ");
    }

    static std::string placeOf(const JsonValue& item, const MergedList& list, const std::string& outerPlace,
                               std::size_t index) {
        const std::optional<JsonValue> name = item.find(list.identity[0]);
        std::string shown = concat(index + 1);
        if (name && name->type() == JsonType::Text) {
            const bool isId = list.identity[0] != "text" && isIdentifier(name->text());
            shown = isId ? std::string(name->text()) : cited(name->text());
        }
        return concat(outerPlace, outerPlace.empty() ? "" : ", ", list.itemNoun, " ", shown);
    }

    void report(const std::string& place, std::string_view what) {
        conflicts.push_back(concat(place.empty() ? "the game" : place, ": ", what));
    }
};

/// Each change may be sound alone, as when one side deletes a loop and the other draws an arrow to it.
void reportNewErrors(const Game& ours, const Game& theirs, MergeResult& result) {
    const auto keyOf = [](const Game& game, const GameFinding& problem) {
        return std::pair(problem.code, problem.place.hasOwner() ? ownerAt(game, problem.place).id : "");
    };
    std::set<std::pair<Code, std::string>> known;
    for (const Game* side : {&ours, &theirs}) {
        for (const GameFinding& problem : findProblems(*side, NoFiles())) known.insert(keyOf(*side, problem));
    }
    for (const GameFinding& problem : findProblems(result.game, NoFiles())) {
        if (!isError(problem.code) || problem.code == Code::MissingFile) continue;
        if (known.contains(keyOf(result.game, problem))) continue;
        result.conflicts.push_back(concat(describe(result.game, problem.place),
                                          ": The two sides' changes do not fit together. ", problem.message));
    }
}

/// The triggers that an earlier transition always takes, by their owner's id, and the places of the later
/// ones.
auto hiddenTriggers(const Game& game) {
    using TriggerKey = std::tuple<std::string, TriggerKind, std::string, double>;
    std::set<TriggerKey> taken;
    std::map<TriggerKey, Place> hidden;
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        for (const Trigger& trigger : transition.on) {
            const TriggerKey key{ownerAt(game, place).id, trigger.kind, trigger.text, trigger.seconds};
            if (taken.contains(key)) hidden.emplace(key, place);
            if (!transition.guard && !transition.chance && transition.verb != Verb::Load) taken.insert(key);
        }
    });
    return hidden;
}

void reportHiddenTriggers(const Game& ours, const Game& theirs, MergeResult& result) {
    auto known = hiddenTriggers(ours);
    known.merge(hiddenTriggers(theirs));
    for (const auto& [key, place] : hiddenTriggers(result.game)) {
        if (known.contains(key)) continue;
        result.conflicts.push_back(concat(
            describe(result.game, place),
            ": The two sides' changes do not fit together. An earlier transition now takes its trigger."));
    }
}

}  // namespace

MergeResult mergeGames(const Game& base, const Game& ours, const Game& theirs) {
    // Otherwise one side's unknown field could turn into a field of the other side's version.
    const bool upgrades =
        std::max(ours.version, theirs.version) > 1 || needsUpgrade(ours) || needsUpgrade(theirs);
    const auto sourceOf = [&](const char* name, Game game) {
        if (upgrades) upgrade(game);
        return Source(name, writeGame(game));
    };
    const std::array sources{sourceOf("base", base), sourceOf("ours", ours), sourceOf("theirs", theirs)};
    const std::array trees{JsonTree(sources[0]), JsonTree(sources[1]), JsonTree(sources[2])};
    JsonMerger merger;
    const Source merged("the merged game",
                        merger.mergeObject({trees[0].root(), trees[1].root(), trees[2].root()}, "", ""));
    MergeResult result{readGame(merged), std::move(merger.conflicts)};
    if (result.conflicts.empty()) reportHiddenTriggers(ours, theirs, result);
    reportNewErrors(ours, theirs, result);
    return result;
}

}  // namespace loopgraph
