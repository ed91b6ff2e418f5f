#include "editor/tools/edit/areas.hpp"

#include <cmath>

#include "core/model/game_index.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/suggestions.hpp"

namespace loopgraph {
namespace {

std::size_t findOrAddLoop(Game& game, const std::string& name) {
    if (const auto found = findLoopByName(game, name)) return *found;
    const Place added = addLoop(game, {{.id = "loop"}});
    nameOwner(game, added, name);
    applyNewLoopDefaults(game, added.index);
    return added.index;
}

}  // namespace

std::string areaNameOf(const Transition& transition) {
    for (const Trigger& trigger : transition.on) {
        if (trigger.kind == TriggerKind::Choice || trigger.kind == TriggerKind::Signal) return trigger.text;
    }
    return {};
}

std::vector<Place> clickableTransitions(const Game& game, std::size_t loop) {
    std::vector<Place> places = transitionsOf(game, GroupTree(game), loop);
    std::erase_if(places, [&](const Place& place) { return areaNameOf(transitionAt(game, place)).empty(); });
    return places;
}

Box defaultArea(const Screen& screen) {
    const double w = std::ceil(screen.width / 4.0);
    const double h = std::ceil(screen.height / 4.0);
    return {std::floor((screen.width - w) / 2), std::floor((screen.height - h) / 2), w, h};
}

void setArea(Game& game, const Place& transition, const std::optional<Box>& area) {
    const std::string name = areaNameOf(transitionAt(game, transition));
    const std::optional<Box> old = transitionAt(game, transition).area;
    updateOwner(game, transition, [&](Owner& owner) {
        for (Transition& each : owner.transitions) {
            if (each.area == old && areaNameOf(each) == name) each.area = area;
        }
    });
}

Place addArea(Game& game, std::size_t loop, const NewArea& area) {
    const Trigger trigger{TriggerKind::Choice, std::string(trimmed(area.name))};
    if (trigger.text.empty()) throw EditError("An area needs a name.");
    for (const Place& place : clickableTransitions(game, loop)) {
        const Transition& existing = transitionAt(game, place);
        if (areaNameOf(existing) != trigger.text) continue;
        if (existing.area) throw EditError(concat(cited(trigger.text), " has an area already."));
        setArea(game, place, area.box);
        return place;
    }
    if (const auto reason = whyNotATrigger(trigger)) throw EditError(*reason);
    Transition transition{.on = {trigger}, .say = area.say, .verb = Verb::Stay, .area = area.box};
    if (const std::string name(trimmed(area.target)); !name.empty()) {
        const std::size_t target = findOrAddLoop(game, name);
        transition.verb = suggestVerb(game, Place::loop(loop), target);
        transition.to = game.loops[target].id;
    }
    return addTransition(game, Place::loop(loop), std::move(transition));
}

}  // namespace loopgraph
