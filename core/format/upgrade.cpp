#include "core/format/upgrade.hpp"

#include <algorithm>

#include "core/format/game_fields.hpp"
#include "core/model/describe.hpp"
#include "core/model/keys.hpp"
#include "core/model/placeholders.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

bool namesAPadKey(const std::string& name) {
    const std::optional<Key> key = keyNamed(name);
    return key && isPadKey(*key);
}

/// Whether `test` holds for the value, or for any record, list item or field in it.
template <class T, class Test>
bool holdsForAnyPart(const T& value, const Test& test) {
    bool holds = test(value);
    if constexpr (GameRecord<T>) {
        forEachFieldOf<T>(
            [&](const auto& field) { holds = holds || holdsForAnyPart(value.*field.member, test); });
    } else if constexpr (std::ranges::range<T> && !std::is_same_v<T, std::string>) {
        for (const auto& item : value) holds = holds || holdsForAnyPart(item, test);
    }
    return holds;
}

bool usesVersion2(const Game& game) {
    return holdsForAnyPart(game, []<class T>(const T& part) {
        bool uses = false;
        if constexpr (std::is_same_v<T, Verb>) {
            uses = part == Verb::Load;
        } else if constexpr (std::is_same_v<T, Trigger>) {
            uses = part.kind == TriggerKind::Key && namesAPadKey(part.text);
        } else if constexpr (std::is_same_v<T, Action>) {
            uses = std::ranges::any_of(part.keys, namesAPadKey);
        } else if constexpr (GameRecord<T>) {
            forEachFieldOf<T>([&](const auto& field) {
                uses = uses ||
                       (field.rule.sinceVersion > 1 && part.*field.member != defaultsOf<T>().*field.member);
            });
        }
        return uses;
    });
}

template <class Record>
bool hasNameOfAField(const UnknownField& field) {
    return std::ranges::count(fieldNamesOf<Record>, field.name) > 0;
}

bool hasFieldsToRename(const Game& game) {
    return holdsForAnyPart(game, []<class T>(const T& part) {
        bool hasOne = false;
        if constexpr (GameRecord<T>) hasOne = std::ranges::any_of(part.unknown, hasNameOfAField<T>);
        return hasOne;
    });
}

/// Counts the placeholders that only version 2 fills in.
std::ptrdiff_t newPlaceholdersIn(const Game& game) {
    std::ptrdiff_t count = 0;
    const auto addConditional = [&](std::string_view text) {
        count += std::ranges::count(parsePlaceholders(text), true, &Placeholder::isConditional);
    };
    for (const Loop& loop : game.loops) addConditional(loop.text);
    forEachTransition(game, [&](const Place&, const Transition& transition) {
        addConditional(transition.say);
        for (const Trigger& trigger : transition.on) {
            if (trigger.kind == TriggerKind::Choice) count += std::ssize(parsePlaceholders(trigger.text));
        }
    });
    return count;
}

/// `game`, without the loops that it shares with `other` at the start and at the end of the list.
Game withoutSharedLoops(const Game& game, const Game& other) {
    Game rest = game;
    rest.loops = {};
    const std::size_t shift = other.loops.size() - game.loops.size();  // May wrap around.
    const auto isAt = [&](const Loop& loop, std::size_t i) {
        return i < other.loops.size() && &other.loops[i] == &loop;
    };
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        if (!isAt(game.loops[i], i) && !isAt(game.loops[i], i + shift)) rest.loops.append(game.loops[i]);
    }
    return rest;
}

class FieldRenamer {
public:
    explicit FieldRenamer(Game& game) : game_(game) {}

    std::vector<std::string> renameAll() && {
        rename(game_, {});
        rename(game_.screen, {});
        for (Variable& variable : game_.variables) rename(variable, {});
        for (std::size_t i = 0; i < game_.groups.size(); ++i)
            game_.groups.update(i, [&](Group& group) { renameInOwner(group, Place::group(i)); });
        for (std::size_t i = 0; i < game_.loops.size(); ++i) {
            game_.loops.update(i, [&](Loop& loop) {
                renameInOwner(loop, Place::loop(i));
                for (Variable& variable : loop.variables) rename(variable, Place::loop(i));
            });
        }
        return std::move(renamed_);
    }

private:
    void renameInOwner(auto& owner, const Place& place) {
        rename(owner, place);
        for (std::size_t i = 0; i < owner.transitions.size(); ++i)
            rename(owner.transitions[i], place.transitionAt(i));
    }

    template <class Record>
    void rename(Record& record, const Place& place) {
        for (UnknownField& field : record.unknown) {
            if (!hasNameOfAField<Record>(field)) continue;
            std::string name = "x-" + field.name;
            while (std::ranges::count(record.unknown, name, &UnknownField::name) > 0) name.insert(0, "x-");
            renamed_.push_back(
                concat(describe(game_, place), ": ", cited(field.name), " is now ", cited(name), "."));
            field.name = name;
            field.nearestKnown = nearest(name, fieldNamesOf<Record>);
        }
        std::ranges::sort(record.unknown, {}, &UnknownField::name);
    }

    Game& game_;
    std::vector<std::string> renamed_;
};

}  // namespace

bool needsUpgrade(const Game& game) {
    return game.version == 1 ? usesVersion2(game) : hasFieldsToRename(game);
}

bool needsUpgrade(const Game& before, const Game& after) {
    const Game changed = withoutSharedLoops(after, before);
    if (needsUpgrade(changed)) return true;
    return after.version == 1 &&
           newPlaceholdersIn(changed) > newPlaceholdersIn(withoutSharedLoops(before, after));
}

std::vector<std::string> upgrade(Game& game) {
    game.version = Game::newestVersion;
    return FieldRenamer(game).renameAll();
}

}  // namespace loopgraph
