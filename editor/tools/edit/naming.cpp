#include "editor/tools/edit/naming.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/model/describe.hpp"
#include "core/model/expression.hpp"
#include "core/model/game_index.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/former_names.hpp"
#include "editor/tools/edit/variable_texts.hpp"

namespace loopgraph {
namespace {

void refuseIf(const std::optional<std::string>& reason) {
    if (reason) throw EditError(*reason);
}

/// `names` point into `text`.
void replaceNames(std::string& text, const std::vector<std::string_view>& names, std::string_view from,
                  std::string_view to) {
    std::string result;
    const char* copied = text.data();
    for (const std::string_view name : names) {
        if (name != from) continue;
        result.append(copied, name.data()).append(to);
        copied = name.data() + name.size();
    }
    text = result.append(copied, std::as_const(text).data() + text.size());
}

void refuseLongExpression(const std::string& source) {
    if (characterCount(source) <= limits::expressionLength) return;
    throw EditError(
        concat("That would make ", cited(source), " longer than ", limits::expressionLength, " characters."));
}

}  // namespace

FreeIds::FreeIds(const Game& game) {
    taken_.reserve(game.loops.size() + game.groups.size());
    forEachOwner(game, [&](const Place&, const Owner& owner) { taken_.add(lowerAscii(owner.id)); });
}

std::string FreeIds::take(std::string_view wanted) {
    constexpr std::size_t longestNumber = 7;
    std::string id = whyNotAnId(wanted) ? idFrom(wanted) : std::string(wanted);
    if (taken_.find(lowerAscii(id))) {
        const std::size_t digits = id.find_last_not_of("0123456789") + 1;
        const bool isNumbered = digits < id.size() && id.size() - digits < longestNumber;
        const std::string stem =
            (isNumbered ? id.substr(0, digits) : id + '_').substr(0, longestId - longestNumber);
        std::size_t number = 1;
        if (isNumbered) std::from_chars(id.data() + digits, id.data() + id.size(), number);
        std::size_t& last = lastNumbers_[stem];
        last = std::max(last, number);
        while (taken_.find(lowerAscii(id))) id = concat(stem, ++last);
    }
    taken_.add(lowerAscii(id));
    return id;
}

void refuseAsId(const Game& game, const std::string& id, const std::optional<Place>& except) {
    refuseIf(whyNotAnId(id));
    forEachOwner(game, [&](const Place& place, const Owner& other) {
        if (place == except || !equalIgnoringAsciiCase(other.id, id)) return;
        throw EditError(concat(cited(id), " is taken by ", describe(game, place),
                               other.id == id ? "." : ": ids must differ by more than letter case."));
    });
}

void replaceIdInRules(Game& game, const std::string& id, const std::vector<std::string>& replacements) {
    const std::string either = join(replacements, ") or at(");
    for (GameRule& rule : game.rules) {
        forEachVariableText(rule, [&](std::string& source, TextSyntax) {
            const std::string old = source;
            const std::vector<std::string_view> ids = idsIn(old);
            for (auto use = ids.rbegin(); use != ids.rend(); ++use) {
                if (*use != id) continue;
                const auto at = static_cast<std::size_t>(use->data() - old.data());
                source.replace(at, id.size(), replacements.size() > 1 ? either + ")" : either);
                if (replacements.size() > 1) source.insert(old.rfind("at", at - 1), "(");
            }
            refuseLongExpression(source);
        });
    }
}

void renameOwner(Game& game, const Place& owner, const std::string& id) {
    const std::string old = ownerAt(game, owner).id;
    if (id == old) return;
    refuseAsId(game, id, owner.owner());
    bool sharesOldId = false;
    forEachOwner(game, [&](const Place& place, const Owner& other) {
        if (place == owner.owner()) return;
        sharesOldId = sharesOldId || (other.id == old && place.kind == owner.kind);
    });
    updateOwner(game, owner, [&](Owner& renamed) { renamed.id = id; });
    // Of two loops with one id, the references stay with the one that keeps it.
    if (sharesOldId || old.empty()) return;

    const auto follow = [&](std::string& reference) {
        if (reference == old) reference = id;
    };
    replaceIdInRules(game, old, {id});
    if (owner.kind == PlaceKind::Group) {
        updateOwners(game, [&](Owner& member) { follow(member.group); });
        return refusePastLimits(game);
    }
    follow(game.start);
    updateAllTransitions(game, [&](Transition& transition) { follow(transition.to); });
    const bool isInSaves = SaveContents(game).holdsLoop(owner.index);
    game.loops.update(owner.index, [&](Loop& loop) { noteRename(loop.formerly, old, id, isInSaves); });
}

void nameOwner(Game& game, const Place& owner, std::string_view name) {
    const Owner old = ownerAt(game, owner);
    name = trimmed(name);
    if (name == old.shownName()) return;
    if (name.empty()) throw EditError("A name cannot be empty.");
    const bool isId = !whyNotAnId(name);
    const std::string_view fallback = owner.kind == PlaceKind::Group ? "group" : "loop";
    if (isId) {
        renameOwner(game, owner, std::string(name));
    } else if (old.label.empty() || old.id == idFrom(old.label, fallback)) {
        const std::string wanted = idFrom(name, fallback);
        if (wanted != old.id && wanted != fallback) renameOwner(game, owner, FreeIds(game).take(wanted));
    }
    updateOwner(game, owner, [&](Owner& named) { named.label = isId ? "" : name; });
    // A menu entry that only named the loop is renamed with it.
    if (whyNotATrigger({TriggerKind::Choice, std::string(name)})) return;
    updateAllTransitions(game, [&, id = ownerAt(game, owner).id](Transition& transition) {
        for (Trigger& trigger : transition.on) {
            if (transition.to == id && trigger.kind == TriggerKind::Choice && trigger.text == old.shownName())
                trigger.text = name;
        }
    });
}

std::optional<std::size_t> findLoopByName(const Game& game, std::string_view name) {
    std::optional<std::size_t> similar;
    for (std::size_t i = 0; i < game.loops.size() && !name.empty(); ++i) {
        const Loop& loop = game.loops[i];
        if (loop.id == name) return i;
        if (!similar && (equalIgnoringAsciiCase(loop.id, name) || equalIgnoringAsciiCase(loop.label, name)))
            similar = i;
    }
    return similar;
}

void renameAction(Game& game, const std::string& from, const std::string& to) {
    if (from == to) return;
    if (trimmed(to).empty()) throw EditError("An action needs a name.");
    for (const Action& other : game.actions) {
        if (other.name != from && equalIgnoringAsciiCase(other.name, to)) {
            throw EditError(concat("There is an action ", cited(other.name), " already."));
        }
    }
    for (Action& action : game.actions) {
        if (action.name == from) action.name = to;
    }
    std::ranges::sort(game.actions, {}, &Action::name);
    updateAllTransitions(game, [&](Transition& transition) {
        for (Trigger& trigger : transition.on) {
            if (trigger.kind == TriggerKind::Action && trigger.text == from) trigger.text = to;
        }
    });
}

void renameVariable(Game& game, const std::string& from, const std::string& to) {
    if (from == to) return;
    refuseIf(whyNotAVariableName(to));
    const VariableIndex declared(game);
    for (const std::string_view other : declared.names().texts()) {
        if (other != from && equalIgnoringAsciiCase(other, to)) {
            throw EditError(concat("There is a variable ", cited(other), " already."));
        }
    }
    const Game before = game;
    const SaveContents saves(before);
    const auto inDeclaration = [&](Variable& variable, bool isInSaves) {
        if (variable.name != from) return;
        variable.name = to;
        noteRename(variable.formerly, from, to, isInSaves);
    };
    const auto inTexts = [&](auto& record) {
        forEachVariableText(record, [&](std::string& text, TextSyntax syntax) {
            replaceNames(text, variablesIn(text, syntax), from, to);
            if (syntax == TextSyntax::Formula) refuseLongExpression(text);
        });
    };
    for (Variable& variable : game.variables) inDeclaration(variable, saves.holds(variable));
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        game.loops.update(i, [&](Loop& loop) {
            for (Variable& variable : loop.variables) inDeclaration(variable, saves.holdsLoop(i));
        });
    }
    inTexts(game);
    std::ranges::for_each(game.rules, inTexts);
    updateOwners(game, inTexts);
    updateAllTransitions(game, inTexts);
}

}  // namespace loopgraph
