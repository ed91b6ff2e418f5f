#include "editor/tools/edit/relations.hpp"

#include <algorithm>
#include <utility>

#include "core/model/keys.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// A trigger in a form that is equal for equal events. An action has become its keys.
using EventKey = std::pair<TriggerKind, std::string>;

EventKey keyEvent(const std::string& name) {
    const auto key = keyNamed(name);
    return {TriggerKind::Key, key ? std::string(nameOf(*key)) : name};
}

std::vector<EventKey> eventsOf(const Game& game, const Transition& transition) {
    std::vector<EventKey> events;
    for (const Trigger& trigger : transition.on) {
        const Action* action = trigger.kind == TriggerKind::Action ? findAction(game, trigger.text) : nullptr;
        if (action && !action->keys.empty()) {
            std::ranges::transform(action->keys, std::back_inserter(events), keyEvent);
        } else if (trigger.kind == TriggerKind::Key) {
            events.push_back(keyEvent(trigger.text));
        } else if (trigger.kind == TriggerKind::Command) {
            events.emplace_back(trigger.kind, foldCommand(trigger.text));
        } else {
            events.emplace_back(trigger.kind, trigger.kind == TriggerKind::After ? numberText(trigger.seconds)
                                                                                 : trigger.text);
        }
    }
    return events;
}

/// The loops that can lie directly beneath those loops or groups on the stack, or at any depth.
Selection findPushers(const Game& game, const Selection& owners, bool atAnyDepth) {
    bool hasPush = false;
    forEachTransition(game,
                      [&](const Place&, const Transition& arrow) { hasPush |= arrow.verb == Verb::Push; });
    if (!hasPush) return {};
    const LoopIndex loops(game);
    std::vector<std::vector<Place>> incoming(game.loops.size());
    forEachTransition(game, [&](const Place& place, const Transition& arrow) {
        const auto target = loops.find(arrow.to);
        if (target && (arrow.verb == Verb::Replace || arrow.verb == Verb::Push))
            incoming[*target].push_back(place);
    });

    // Back along `replace`, which keeps the stack's height, to each `push` that led to that height.
    Selection pushers;
    std::set<std::pair<Place, Verb>> followed;
    for (Selection open = loopsIn(game, owners); !open.empty();) {
        for (const Place& arrow : std::exchange(incoming[open.extract(open.begin()).value().index], {})) {
            const Verb verb = transitionAt(game, arrow).verb;
            if (!followed.emplace(arrow.owner(), verb).second) continue;
            for (const Place& source : loopsIn(game, {arrow.owner()})) {
                if (verb == Verb::Push) pushers.insert(source);
                if (verb == Verb::Replace || atAnyDepth) open.insert(source);
            }
        }
    }
    return pushers;
}

Selection targetOf(const Game& game, const Transition& transition) {
    const auto target = LoopIndex(game).find(transition.to);
    return target ? Selection{Place::loop(*target)} : Selection{};
}

template <class T>
bool playAlike(const SharedList<T>& a, const SharedList<T>& b) {
    const auto withoutDrawing = [](T owner) {
        owner.position.reset();
        for (Transition& transition : owner.transitions) {
            transition.bend.reset();
            transition.labelAt.reset();
        }
        if constexpr (std::is_same_v<T, Group>) {
            owner.collapsed = false;
            owner.frameColour = {};
        } else {
            owner.asStubs = false;
        }
        return owner;
    };
    return std::ranges::equal(
        a, b, [&](const T& x, const T& y) { return &x == &y || withoutDrawing(x) == withoutDrawing(y); });
}

}  // namespace

std::vector<Place> transitionsAt(const Game& game, const GroupTree& groups, const Place& owner) {
    if (owner.kind == PlaceKind::Loop) return transitionsOf(game, groups, owner.index);
    std::vector<Place> places;
    for (std::optional group = owner.index; group; group = groups.parent(*group)) {
        for (std::size_t i = 0; i < game.groups[*group].transitions.size(); ++i) {
            places.push_back(Place::group(*group).transitionAt(i));
        }
    }
    return places;
}

Selection hiddenByPriority(const Game& game, const Place& owner) {
    Selection hidden;
    std::set<EventKey> taken;
    bool leavesAtOnce = false;
    const auto isTaken = [&](const EventKey& event) {
        const bool comesBeforeConditions =
            event.first == TriggerKind::Start || event.first == TriggerKind::Resume;
        return taken.contains(event) || (hasWildcard(event.first) && taken.contains({event.first, "*"})) ||
               (leavesAtOnce && !comesBeforeConditions);
    };
    for (const Place& place : transitionsAt(game, GroupTree(game), owner)) {
        const Transition& transition = transitionAt(game, place);
        const std::vector<EventKey> events = eventsOf(game, transition);
        if (events.empty() ? leavesAtOnce : std::ranges::all_of(events, isTaken)) hidden.insert(place);
        if (transition.guard || transition.chance || transition.verb == Verb::Load) continue;
        taken.insert(events.begin(), events.end());
        leavesAtOnce = leavesAtOnce || events.empty();
    }
    return hidden;
}

Selection returnTargets(const Game& game, const Place& transition) {
    const Transition& leaving = transitionAt(game, transition);
    if (leaving.verb == Verb::Unwind) return targetOf(game, leaving);
    return leaving.verb == Verb::Exit ? findPushers(game, {transition.owner()}, false) : Selection{};
}

Selection loopsBeneath(const Game& game, const Selection& owners) {
    return findPushers(game, owners, true);
}

bool runsCode(const Game& game, const Place& owner) {
    return std::ranges::any_of(loopsIn(game, {owner}), [&](const Place& place) {
        return !game.loops[place.index].script.empty() || !game.loops[place.index].body.empty();
    });
}

Selection loopsStartedBy(const Game& game, const Place& transition) {
    const Transition& starting = transitionAt(game, transition);
    return starting.verb == Verb::Restart ? loopsIn(game, {transition.owner()}) : targetOf(game, starting);
}

std::vector<Place> arrowsInto(const Game& game, const Place& loop) {
    std::vector<Place> arrows;
    forEachTransition(game,
                      [&, &id = game.loops[loop.index].id](const Place& place, const Transition& arrow) {
                          if (arrow.to == id) arrows.push_back(place);
                      });
    return arrows;
}

std::vector<Place> transitionsInto(const Game& game, const Place& loop) {
    std::vector<Place> arrows = arrowsInto(game, loop);

    // Forward from each `push` along `replace`, to each `exit` that comes back.
    const GroupTree groups(game);
    std::optional<LoopIndex> loops;
    Selection visited;
    std::vector<Place> open = transitionsAt(game, groups, loop);
    std::erase_if(open, [&](const Place& place) { return transitionAt(game, place).verb != Verb::Push; });
    for (std::size_t next = 0; next < open.size(); ++next) {
        if (!loops) loops.emplace(game);
        const auto above = loops->find(transitionAt(game, open[next]).to);
        for (const Place& place : above ? transitionsOf(game, groups, *above) : std::vector<Place>{}) {
            if (!visited.insert(place).second) continue;
            if (transitionAt(game, place).verb == Verb::Exit) arrows.push_back(place);
            if (transitionAt(game, place).verb == Verb::Replace) open.push_back(place);
        }
    }
    return arrows;
}

std::optional<Place> counterpart(const Game& from, const Place& place, const Game& to) {
    if (!place.hasOwner()) return exists(to, place) ? std::optional(place) : std::nullopt;
    const std::string& id = ownerAt(from, place).id;
    const std::size_t count = place.kind == PlaceKind::Loop ? to.loops.size() : to.groups.size();
    // It has most likely kept its index, or moved up as others were deleted.
    for (std::size_t back = 0; back < count; ++back) {
        const Place found{place.kind, (place.index + count - back) % count, place.transition};
        if (ownerAt(to, found).id == id) return exists(to, found) ? std::optional(found) : std::nullopt;
    }
    return std::nullopt;
}

bool playAlike(const Game& a, const Game& b) {
    Game settings = a;
    settings.loops = b.loops;
    settings.groups = b.groups;
    settings.notes = b.notes;
    settings.storyboard = b.storyboard;
    return settings == b && playAlike(a.loops, b.loops) && playAlike(a.groups, b.groups);
}

}  // namespace loopgraph
