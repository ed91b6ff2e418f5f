#include "editor/tools/edit/edit.hpp"

#include <algorithm>

#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/naming.hpp"

namespace loopgraph {
namespace {

bool liesInAnyOf(const Selection& selection, const GroupTree& tree, const Owner& owner) {
    for (auto group = tree.find(owner.group); group; group = tree.parent(*group)) {
        if (selection.contains(Place::group(*group))) return true;
    }
    return false;
}

template <class T>
void eraseAt(SharedList<T>& list, PlaceKind kind, const Selection& removed) {
    std::size_t index = 0;
    list.eraseIf([&](const T&) { return removed.contains({kind, index++}); });
}

Point shifted(const Point& point, const Point& by) {
    return {std::clamp(point.x + by.x, -limits::coordinate, limits::coordinate),
            std::clamp(point.y + by.y, -limits::coordinate, limits::coordinate)};
}

/// A frame follows its members, so one that is about to lose them all needs a position of its own.
void pinGroupsOf(Game& game, const Selection& leaving) {
    const GroupTree tree(game);
    std::vector<std::optional<Point>> pins(game.groups.size());
    std::vector<bool> keepsAMember(game.groups.size());
    forEachOwner(game, [&](const Place& place, const Owner& member) {
        const auto group = tree.find(member.group);
        if (!group) return;
        if (!leaving.contains(place)) keepsAMember[*group] = true;
        if (member.position) pins[*group] = member.position;
    });
    for (std::size_t i = 0; i < pins.size(); ++i) {
        if (pins[i] && !keepsAMember[i])
            game.groups.update(i, [&](Group& group) { group.position = pins[i]; });
    }
}

void inheritFields(Owner& member, const Group& group) {
    const auto inherit = [](auto& own, const auto& given, auto... fields) {
        ((own.*fields = own.*fields ? own.*fields : given.*fields), ...);
    };
    inherit(member, group, &Owner::image, &Owner::music, &Owner::status, &Owner::checkpoint);
    inherit(member.theme, group.theme, &ThemeFields::font, &ThemeFields::text, &ThemeFields::panel,
            &ThemeFields::accent, &ThemeFields::corners, &ThemeFields::position, &ThemeFields::disabled,
            &ThemeFields::prompts);
}

}  // namespace

bool exists(const Game& game, const Place& place) {
    if (place.kind == PlaceKind::Game) return true;
    if (place.isNote()) return place.index < game.notes.size();
    if (place.isRule()) return place.index < game.rules.size();
    if (place.index >= (place.kind == PlaceKind::Loop ? game.loops.size() : game.groups.size())) return false;
    return !place.transition || *place.transition < ownerAt(game, place).transitions.size();
}

Selection withContents(const Game& game, const Selection& selection) {
    Selection all;
    for (const Place& place : selection) {
        if (place.isLoopOrGroup() || place.isNote()) all.insert(all.end(), place);
    }
    if (std::ranges::none_of(all, &Place::isGroup)) return all;
    const GroupTree tree(game);
    forEachOwner(game, [&](const Place& place, const Owner& owner) {
        if (liesInAnyOf(selection, tree, owner)) all.insert(place);
    });
    return all;
}

Selection loopsIn(const Game& game, const Selection& selection) {
    Selection loops = withContents(game, selection);
    std::erase_if(loops, [](const Place& place) { return !place.isLoop(); });
    return loops;
}

std::vector<Place> outermost(const Game& game, const Selection& selection) {
    const GroupTree tree(game);
    std::vector<Place> places;
    for (const Place& place : selection) {
        if (place.isLoopOrGroup() && !liesInAnyOf(selection, tree, ownerAt(game, place)))
            places.push_back(place);
    }
    return places;
}

Place addLoop(Game& game, Loop loop) {
    loop.id = FreeIds(game).take(loop.id);
    if (game.start.empty()) game.start = loop.id;
    game.loops.append(std::move(loop));
    refusePastLimits(game);
    return Place::loop(game.loops.size() - 1);
}

Place addNote(Game& game, Note note) {
    game.notes.append(std::move(note));
    return Place::note(game.notes.size() - 1);
}

Place addTransition(Game& game, const Place& owner, Transition transition) {
    updateOwner(game, owner, [&](Owner& changed) { changed.transitions.push_back(std::move(transition)); });
    return owner.transitionAt(ownerAt(game, owner).transitions.size() - 1);
}

std::string expressionFrom(std::string_view text) {
    if (characterCount(text) <= limits::expressionLength) return std::string(trimmed(text));
    throw EditError(concat("An expression may have at most ", limits::expressionLength, " characters."));
}

void setVerb(Transition& transition, Verb verb) {
    transition.verb = verb;
    if (!takesTarget(verb)) {
        transition.to.clear();
        transition.bend.reset();
    }
    if (!takesWith(verb)) transition.with.clear();
    if (!takesResult(verb)) transition.result.clear();
    if (!takesThen(verb)) transition.then.clear();
    if (verb == Verb::Load) transition.reset = transition.erase = false;
}

void setKind(Loop& loop, LoopKind kind) {
    loop.kind = kind;
    if (kind == LoopKind::Ending || kind == LoopKind::GameOver) loop.checkpoint = false;
}

Place reorderTransition(Game& game, const Place& place, std::size_t position) {
    updateOwner(game, place, [&](Owner& owner) {
        std::vector<Transition>& list = owner.transitions;
        position = std::min(position, list.size() - 1);
        Transition moved = std::move(list[*place.transition]);
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(*place.transition));
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(position), std::move(moved));
    });
    return place.transitionAt(position);
}

void erase(Game& game, const Selection& selection) {
    const Selection removed = withContents(game, selection);
    pinGroupsOf(game, removed);
    for (auto place = selection.rbegin(); place != selection.rend(); ++place) {
        if (!place->transition) continue;
        updateOwner(game, *place, [&](Owner& owner) {
            owner.transitions.erase(owner.transitions.begin() +
                                    static_cast<std::ptrdiff_t>(*place->transition));
        });
    }

    std::size_t rule = 0;
    std::erase_if(game.rules, [&](const GameRule&) { return selection.contains(Place::rule(rule++)); });

    const LoopIndex before(game);
    eraseAt(game.loops, PlaceKind::Loop, removed);
    eraseAt(game.groups, PlaceKind::Group, removed);
    eraseAt(game.notes, PlaceKind::Note, removed);
    // In a draft, another loop may still have the id.
    const LoopIndex after(game);
    if (after.ids().size() == before.ids().size()) return;
    const auto isGone = [&](const std::string& id) { return !after.find(id) && before.find(id); };
    if (isGone(game.start)) game.start.clear();
    updateOwners(game, [&](Owner& owner) {
        std::erase_if(owner.transitions, [&](const Transition& transition) { return isGone(transition.to); });
    });
}

void shift(Game& game, const Selection& selection, Point by) {
    for (const Place& place : withContents(game, selection)) {
        if (place.isNote()) {
            game.notes.update(place.index, [&](Note& note) { note.position = shifted(note.position, by); });
        } else if (const auto position = ownerAt(game, place).position) {
            updateOwner(game, place, [&](Owner& owner) { owner.position = shifted(*position, by); });
        }
    }
}

void moveIntoGroup(Game& game, const Selection& selection, std::optional<std::size_t> group) {
    if (group && withContents(game, selection).contains(Place::group(*group))) {
        throw EditError("A group cannot lie inside itself.");
    }
    const std::string id = group ? game.groups[*group].id : "";
    Selection moving;
    for (const Place& place : outermost(game, selection)) {
        if (ownerAt(game, place).group != id) moving.insert(place);
    }
    pinGroupsOf(game, moving);
    for (const Place& place : moving) updateOwner(game, place, [&](Owner& owner) { owner.group = id; });
    if (group && !moving.empty()) game.groups.update(*group, [](Group& filled) { filled.position.reset(); });
    refusePastLimits(game);
}

Place makeGroup(Game& game, const Selection& selection) {
    const std::vector<Place> members = outermost(game, selection);
    if (members.empty()) throw EditError("Select the loops to group first.");
    const GroupTree tree(game);
    auto around = tree.find(ownerAt(game, members.front()).group);
    for (const Place& member : members) {
        while (around && !tree.holds(*around, ownerAt(game, member))) around = tree.parent(*around);
    }
    Group group;
    group.id = FreeIds(game).take("group");
    if (around) group.group = game.groups[*around].id;
    game.groups.append(std::move(group));
    moveIntoGroup(game, selection, game.groups.size() - 1);
    return Place::group(game.groups.size() - 1);
}

void ungroup(Game& game, const Selection& selection) {
    Selection removed;
    for (const Place& place : selection) {
        if (!place.isGroup()) continue;
        removed.insert(place);
        const Group gone = game.groups[place.index];
        std::vector<std::string> members;
        updateOwners(game, [&](Owner& member) {
            if (member.group != gone.id || gone.id.empty()) return;
            members.push_back(member.id);
            inheritFields(member, gone);
            member.group = gone.group;
            for (Transition transition : gone.transitions) {
                transition.bend.reset();
                member.transitions.push_back(std::move(transition));
            }
            for (const std::string& code : gone.allow) {
                if (std::ranges::find(member.allow, code) == member.allow.end()) member.allow.push_back(code);
            }
        });
        if (!members.empty()) replaceIdInRules(game, gone.id, members);
    }
    eraseAt(game.groups, PlaceKind::Group, removed);
}

void refuseTooManyLoops(std::size_t count) {
    if (count > limits::loops) throw EditError(concat("A game holds at most ", limits::loops, " loops."));
}

void refusePastLimits(const Game& game) {
    refuseTooManyLoops(game.loops.size());
    const GroupTree tree(game);
    for (std::size_t group = 0; group < game.groups.size(); ++group) {
        if (tree.depth(group) > limits::groupDepth) {
            throw EditError(concat("Groups nest at most ", limits::groupDepth, " deep."));
        }
    }
}

}  // namespace loopgraph
