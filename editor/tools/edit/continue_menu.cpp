#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/expression.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/standard_menus.hpp"
#include "editor/tools/edit/title_menu.hpp"

namespace loopgraph {
namespace {

bool leavesAtOnce(const Loop& loop) {
    return std::ranges::any_of(loop.transitions, [](const Transition& each) {
        return each.verb != Verb::Stay && !each.guard && !each.chance &&
               (each.on.empty() || hasTrigger(each, TriggerKind::Start));
    });
}

/// For a title from which no play begins yet.
void addFirstStage(Game& game, const TitleMenu& title) {
    const auto isStage = [](const Loop& loop) {
        return apparentKind(loop) == LoopKind::Stage && !loop.overlay;
    };
    auto stage = std::size_t(std::distance(game.loops.begin(), std::ranges::find_if(game.loops, isStage)));
    if (stage == game.loops.size())
        addNamedLoop(game, "First stage", LoopKind::Stage,
                     {menuEntry("Back to Title", Verb::Unwind, title.loop().id)});
    const Transition way = menuEntry("New Game", Verb::Replace, game.loops[stage].id);
    reorderTransition(game, addTransition(game, Place::loop(title.index()), way), 0);
}

/// A group whose loops all need one has it for them, and so for the loops that it gets later.
void addCheckpoints(Game& game, const Selection& stages) {
    bool hasAny = false;
    forEachOwner(game, [&](const Place&, const Owner& owner) { hasAny |= owner.checkpoint; });
    if (hasAny) return;
    Selection owners = stages;
    for (std::size_t group = 0; group < game.groups.size(); ++group) {
        const Selection members = loopsIn(game, {Place::group(group)});
        if (!members.empty() && std::ranges::includes(stages, members)) owners.insert(Place::group(group));
    }
    for (const Place& place : outermost(game, owners))
        updateOwner(game, place, [](Owner& owner) { owner.checkpoint = true; });
}

/// What is chosen before New Game, such as a difficulty, must survive its `reset`.
void saveEarlyChoices(Game& game, const TitleMenu& title) {
    const LoopIndex loops(game);
    std::set<std::string_view> chosen;
    const auto noteTargets = [&](const Transition& transition) {
        for (const std::string& assignment : transition.set) {
            if (const auto names = namesIn(assignment); !names.empty()) chosen.insert(names.front());
        }
    };
    for (const Transition& way : title.loop().transitions) {
        if (way.verb == Verb::Stay) noteTargets(way);
        const auto target = loops.find(way.to);
        if (target && apparentKind(game.loops[*target]) == LoopKind::Menu && title.stagesBehind(way).empty())
            std::ranges::for_each(game.loops[*target].transitions, noteTargets);
    }
    for (Variable& variable : game.variables) variable.saved |= chosen.contains(variable.name);
}

void addRetry(Loop& gameOver, const std::string& title) {
    std::vector<Transition>& ways = gameOver.transitions;
    if (leavesAtOnce(gameOver) || offersChoice(gameOver, {"retry", "try again", "continue"}) ||
        std::ranges::count(ways, Verb::Load, &Transition::verb) > 0)
        return;
    const auto out = std::ranges::find_if(
        ways, [](const Transition& way) { return way.verb != Verb::Stay && !way.on.empty(); });
    if (out == ways.end()) {
        ways.push_back(menuEntry("Give Up", Verb::Unwind, title));
    } else if (std::ranges::none_of(
                   ways, [](const Transition& way) { return hasTrigger(way, TriggerKind::Choice); })) {
        makeMenuEntry(gameOver, std::size_t(out - ways.begin()),
                      out->verb == Verb::Quit ? "Quit" : "Give Up");
    }
    ways.insert(ways.begin(), menuEntry("Retry", Verb::Load));
}

/// The loops whose `exit` may return to a stage, as that of a battle's victory does.
Selection loopsAboveStages(const Game& game, const Selection& stages) {
    const LoopIndex loops(game);
    const GroupTree groups(game);
    Selection above;
    std::vector<std::size_t> open;
    const auto follow = [&](std::size_t from, Verb verb) {
        for (const Place& place : transitionsOf(game, groups, from)) {
            const Transition& way = transitionAt(game, place);
            const auto target = way.verb == verb ? loops.find(way.to) : std::nullopt;
            if (target && above.insert(Place::loop(*target)).second) open.push_back(*target);
        }
    };
    for (const Place& stage : stages) follow(stage.index, Verb::Push);
    while (!open.empty()) {
        const std::size_t loop = open.back();
        open.pop_back();
        follow(loop, Verb::Replace);
    }
    return above;
}

/// A finished play is not to be continued. A way that leads back into the play keeps the checkpoint.
void eraseAfterEndings(Game& game, const TitleMenu& title, const Selection& stages) {
    const Selection above = loopsAboveStages(game, stages);
    std::vector<Place> ways;
    forEachOwner(game, [&](const Place& place, const Owner& owner) {
        const Selection members = place.isLoop() ? Selection{place} : loopsIn(game, {place});
        const auto isEnding = [&](const Place& loop) {
            return apparentKind(game.loops[loop.index]) == LoopKind::Ending;
        };
        if (members.empty() || !std::ranges::all_of(members, isEnding)) return;
        const bool returnsToPlay =
            std::ranges::any_of(members, [&](const Place& loop) { return above.contains(loop); });
        for (std::size_t i = 0; i < owner.transitions.size(); ++i) {
            const Transition& way = owner.transitions[i];
            const bool leadsOn = way.verb == Verb::Replace || way.verb == Verb::Unwind;
            if (way.verb == Verb::Quit || (way.verb == Verb::Exit && !returnsToPlay) ||
                (leadsOn && title.stagesBehind(way).empty()))
                ways.push_back(place.transitionAt(i));
        }
    });
    for (const Place& way : ways)
        updateTransition(game, way, [](Transition& leaving) { leaving.erase = true; });
}

/// Its own transitions count, and those of its groups. A script may leave by itself.
bool hasWayOut(const Game& game, const GroupTree& groups, const Loop& loop) {
    for (auto group = groups.find(loop.group); group; group = groups.parent(*group)) {
        if (!game.groups[*group].transitions.empty()) return true;
    }
    return !loop.transitions.empty() || !loop.script.empty() || !loop.body.empty();
}

void addContinueEntry(Loop& title, const std::string& firstStage) {
    for (Transition& way : title.transitions)
        way.reset |= way.to == firstStage && !isOneOfTheChoices(way, {"continue"});
    title.transitions.insert(
        title.transitions.begin(),
        menuEntry(offersChoice(title, {"continue"}) ? "Load Game" : "Continue", Verb::Load));
}

}  // namespace

Place addContinue(Game& game) {
    const Game before = game;
    TitleMenu title(game);
    const bool isFirstTime = std::ranges::count(title.loop().transitions, Verb::Load, &Transition::verb) == 0;
    if (!title.newGame()) addFirstStage(game, title);
    title.showNewGame();
    const Transition start = title.loop().transitions[title.newGame().value_or(0)];
    const Selection stages = title.stagesBehind(start);
    addCheckpoints(game, stages);
    game.loops.updateAll([&, groups = GroupTree(before), titleId = title.loop().id](Loop& loop) {
        if (apparentKind(loop) == LoopKind::GameOver) addRetry(loop, titleId);
        if (apparentKind(loop) == LoopKind::Ending && !hasWayOut(before, groups, loop))
            loop.transitions.push_back(menuEntry("Back to Title", Verb::Unwind, titleId));
    });
    eraseAfterEndings(game, title, stages);
    if (isFirstTime) {
        saveEarlyChoices(game, title);
        game.loops.update(title.index(), [&](Loop& menu) { addContinueEntry(menu, start.to); });
    }
    if (game == before) throw EditError(concat(nameInMessage(title.loop()), " has Continue already."));
    return Place::loop(title.index());
}

}  // namespace loopgraph
