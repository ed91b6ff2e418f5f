#include "editor/tools/edit/clip.hpp"

#include <algorithm>

#include "core/model/game_index.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/variable_texts.hpp"

namespace loopgraph {
namespace {

Texts variablesUsedIn(const Game& clip) {
    Texts used;
    forEachVariableTextIn(clip, [&](const Place&, const std::string& text, TextSyntax syntax) {
        for (const std::string_view name : variablesIn(text, syntax)) used.emplace(name);
    });
    return used;
}

void addMissingDeclarations(Game& game, const Game& clip) {
    const VariableIndex declared(game);
    for (const Variable& variable : clip.variables) {
        if (!declared.typeOf(variable.name)) game.variables.push_back(variable);
    }
    for (const Action& action : clip.actions) {
        if (findAction(game, action.name)) continue;
        game.actions.insert(std::ranges::lower_bound(game.actions, action.name, {}, &Action::name), action);
    }
}

}  // namespace

Game copy(const Game& game, const Selection& selection, const std::set<std::string>& alsoUsed) {
    Game clip;
    clip.version = game.version;
    clip.storyboard = game.storyboard;
    for (const Place& place : withContents(game, selection)) {
        if (place.isLoop()) clip.loops.append(game.loops[place.index]);
        if (place.isGroup()) clip.groups.append(game.groups[place.index]);
        if (place.isNote()) clip.notes.append(game.notes[place.index]);
    }
    Texts variables = variablesUsedIn(clip);
    Texts actions = triggerTexts(clip, TriggerKind::Action);
    for (Texts* names : {&variables, &actions}) names->insert(alsoUsed.begin(), alsoUsed.end());
    std::ranges::copy_if(game.variables, std::back_inserter(clip.variables),
                         [&](const Variable& variable) { return variables.contains(variable.name); });
    std::ranges::copy_if(game.actions, std::back_inserter(clip.actions),
                         [&](const Action& action) { return actions.contains(action.name); });
    return clip;
}

std::size_t countArrowsInto(const Game& game, const Selection& selection) {
    const Selection inside = withContents(game, selection);
    const LoopIndex loops(game);
    std::size_t count = 0;
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        const auto target = loops.find(transition.to);
        if (target && inside.contains(Place::loop(*target)) && !inside.contains(place.owner())) ++count;
    });
    return count;
}

Selection paste(Game& game, const Game& clip, Point by) {
    FreeIds free(game);
    std::vector<std::string> loopIds;
    std::vector<std::string> groupIds;
    for (const Loop& loop : clip.loops) loopIds.push_back(free.take(loop.id));
    for (const Group& group : clip.groups) groupIds.push_back(free.take(group.id));

    const LoopIndex copiedLoops(clip);
    const GroupTree copiedGroups(clip);
    const GroupTree groupsHere(game);
    const auto adopted = [&](auto owner, const std::string& id) {
        owner.id = id;
        if (const auto group = copiedGroups.find(owner.group)) {
            owner.group = groupIds[*group];
        } else if (!groupsHere.find(owner.group)) {
            owner.group.clear();
        }
        for (Transition& transition : owner.transitions) {
            if (const auto target = copiedLoops.find(transition.to)) transition.to = loopIds[*target];
        }
        return owner;
    };

    Selection pasted;
    for (std::size_t i = 0; i < clip.loops.size(); ++i) {
        pasted.insert(Place::loop(game.loops.size()));
        Loop loop = adopted(clip.loops[i], loopIds[i]);
        // Old checkpoints mean the original, unless it was cut and is pasted back.
        if (loop.id != clip.loops[i].id) loop.formerly.clear();
        game.loops.append(std::move(loop));
    }
    for (std::size_t i = 0; i < clip.groups.size(); ++i) {
        pasted.insert(Place::group(game.groups.size()));
        game.groups.append(adopted(clip.groups[i], groupIds[i]));
    }
    for (const Note& note : clip.notes) pasted.insert(addNote(game, note));
    if (game.start.empty() && !loopIds.empty())
        game.start = loopIds[copiedLoops.find(clip.start).value_or(0)];
    addMissingDeclarations(game, clip);
    refusePastLimits(game);
    shift(game, pasted, by);
    return pasted;
}

}  // namespace loopgraph
