#include "editor/tools/edit/relations.hpp"

#include <algorithm>
#include <utility>

#include "core/model/keys.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// A trigger in a form that is equal for equal events. An action has become its keys.
using Cue = std::pair<TriggerKind, std::string>;

Cue keyCue(const std::string& name) {
    const auto key = keyNamed(name);
    return {TriggerKind::Key, key ? std::string(nameOf(*key)) : name};
}

std::vector<Cue> cuesOf(const Game& game, const Transition& transition) {
    std::vector<Cue> cues;
    for (const Trigger& trigger : transition.on) {
        const Action* action = trigger.kind == TriggerKind::Action ? findAction(game, trigger.text) : nullptr;
        if (action && !action->keys.empty()) {
            std::ranges::transform(action->keys, std::back_inserter(cues), keyCue);
        } else if (trigger.kind == TriggerKind::Key) {
            cues.push_back(keyCue(trigger.text));
        } else if (trigger.kind == TriggerKind::Command) {
            cues.emplace_back(trigger.kind, foldCommand(trigger.text));
        } else {
            cues.emplace_back(trigger.kind, trigger.kind == TriggerKind::After ? numberText(trigger.seconds)
                                                                               : trigger.text);
        }
    }
    return cues;
}

/// The loops that a transition of that owner applies to.
std::vector<std::size_t> loopsOf(const Game& game, const Place& owner) {
    std::vector<std::size_t> loops;
    for (const Place& place : withContents(game, {owner})) {
        if (place.isLoop()) loops.push_back(place.index);
    }
    return loops;
}

template <class T>
bool playAlike(const SharedList<T>& a, const SharedList<T>& b) {
    const auto undrawn = [](T owner) {
        owner.position.reset();
        for (Transition& transition : owner.transitions) transition.bend.reset();
        if constexpr (std::is_same_v<T, Group>) owner.collapsed = false;
        return owner;
    };
    return std::ranges::equal(a, b,
                              [&](const T& x, const T& y) { return &x == &y || undrawn(x) == undrawn(y); });
}

}  // namespace

std::vector<Place> transitionsAt(const Game& game, const GroupTree& groups, const Place& owner) {
    if (owner.kind == Place::Kind::Loop) return transitionsOf(game, groups, owner.index);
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
    std::set<Cue> taken;
    bool leavesAtOnce = false;
    const auto isTaken = [&](const Cue& cue) {
        const bool comesBeforeConditions =
            cue.first == TriggerKind::Start || cue.first == TriggerKind::Resume;
        return taken.contains(cue) || (hasWildcard(cue.first) && taken.contains({cue.first, "*"})) ||
               (leavesAtOnce && !comesBeforeConditions);
    };
    for (const Place& place : transitionsAt(game, GroupTree(game), owner)) {
        const Transition& transition = transitionAt(game, place);
        const std::vector<Cue> cues = cuesOf(game, transition);
        if (cues.empty() ? leavesAtOnce : std::ranges::all_of(cues, isTaken)) hidden.insert(place);
        if (transition.guard) continue;
        taken.insert(cues.begin(), cues.end());
        leavesAtOnce = leavesAtOnce || cues.empty();
    }
    return hidden;
}

Selection returnTargets(const Game& game, const Place& transition) {
    const LoopIndex loops(game);
    const Transition& leaving = transitionAt(game, transition);
    if (leaving.verb == Verb::Unwind) {
        const auto target = loops.find(leaving.to);
        return target ? Selection{Place::loop(*target)} : Selection{};
    }
    if (leaving.verb != Verb::Exit) return {};

    std::vector<std::vector<Place>> arrivals(game.loops.size());
    forEachTransition(game, [&](const Place& place, const Transition& arrow) {
        const auto target = loops.find(arrow.to);
        if (target && (arrow.verb == Verb::Replace || arrow.verb == Verb::Push))
            arrivals[*target].push_back(place);
    });

    // Back along `replace`, which keeps the level, to each `push` that began it.
    Selection beneath;
    std::set<std::pair<Place, Verb>> followed;
    std::vector<std::size_t> open = loopsOf(game, transition.owner());
    while (!open.empty()) {
        const std::size_t loop = open.back();
        open.pop_back();
        for (const Place& arrival : std::exchange(arrivals[loop], {})) {
            const Verb verb = transitionAt(game, arrival).verb;
            if (!followed.emplace(arrival.owner(), verb).second) continue;
            for (const std::size_t source : loopsOf(game, arrival.owner())) {
                if (verb == Verb::Push) beneath.insert(Place::loop(source));
                if (verb == Verb::Replace) open.push_back(source);
            }
        }
    }
    return beneath;
}

std::optional<Place> counterpart(const Game& from, const Place& place, const Game& to) {
    if (!place.hasOwner()) return exists(to, place) ? std::optional(place) : std::nullopt;
    const std::string& id = ownerAt(from, place).id;
    const std::size_t count = place.kind == Place::Kind::Loop ? to.loops.size() : to.groups.size();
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
    return settings == b && playAlike(a.loops, b.loops) && playAlike(a.groups, b.groups);
}

}  // namespace loopgraph
