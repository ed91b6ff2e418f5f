#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/relations.hpp"
#include "editor/tools/edit/standard_menus.hpp"
#include "editor/tools/edit/title_menu.hpp"

namespace loopgraph {
namespace {

/// The loops that are pushed, and named as a pause or opened as one.
Selection pauseMenusOf(const Game& game) {
    const LoopIndex loops(game);
    const auto saysPause = [](const std::string& words) {
        return lowerAscii(words).find("pause") != std::string::npos;
    };
    Selection menus;
    forEachTransition(game, [&](const Place& place, const Transition& way) {
        const auto target = way.verb == Verb::Push ? loops.find(way.to) : std::nullopt;
        if (!target ||
            (place.kind == PlaceKind::Loop && apparentKind(game.loops[place.index]) != LoopKind::Stage))
            return;
        const Loop& menu = game.loops[*target];
        const bool isOpenedAsPause = std::ranges::any_of(way.on, [&](const Trigger& trigger) {
            return saysPause(trigger.text) ||
                   (trigger.kind == TriggerKind::Key && describe(trigger) == "Escape");
        });
        if (saysPause(menu.id) || saysPause(menu.label) || (isOpenedAsPause && menu.kind == LoopKind::Menu))
            menus.insert(Place::loop(*target));
    });
    return menus;
}

/// The entry goes before those that end the play, as in most games' menus.
void addOptionsEntry(Loop& menu, const std::string& options) {
    std::vector<Transition>& ways = menu.transitions;
    if (menu.id == options || std::ranges::count(ways, options, &Transition::to) > 0) return;
    const auto ends = std::ranges::find_if(ways, [](const Transition& way) {
        return way.verb == Verb::Quit || way.verb == Verb::Unwind || isOneOfTheChoices(way, {"quit", "exit"});
    });
    Transition entry =
        menuEntry(offersChoice(menu, {"options"}) ? "Settings" : "Options", Verb::Push, options);
    const bool takesAnyResult = std::ranges::any_of(ways, [](const Transition& way) {
        return std::ranges::count(way.on, Trigger{TriggerKind::Resume, "*"}) > 0;
    });
    if (takesAnyResult) entry.then = options;
    ways.insert(ends, std::move(entry));
    if (takesAnyResult)
        ways.insert(ways.begin(), {.on = {{TriggerKind::Resume, options}}, .verb = Verb::Stay});
}

Place findOrAddOptions(Game& game) {
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        const std::string id = lowerAscii(game.loops[i].id);
        if (id == "options" || id == "settings") return Place::loop(i);
    }
    const Transition back{.on = {{TriggerKind::Choice, "Back"}, {TriggerKind::Key, "Escape"}},
                          .verb = Verb::Exit};
    const Place options = addNamedLoop(game, "Options", LoopKind::Menu, {back});
    game.loops.update(options.index, [&](Loop& menu) {
        menu.overlay = true;
        // A prompt has no sliders.
        if (game.timing.mode == TimingMode::Command) menu.timing.mode = TimingMode::Event;
    });
    if (game.maxDepth < Game::defaultMaxDepth) ++game.maxDepth;
    return options;
}

}  // namespace

Place addOptions(Game& game) {
    for (const Loop& loop : game.loops) {
        if (!loop.settings.empty())
            throw EditError(concat(nameInMessage(loop), " has the settings already."));
    }
    TitleMenu title(game);
    title.showNewGame();
    const Place options = findOrAddOptions(game);
    const std::string id = game.loops[options.index].id;
    game.loops.update(options.index, [&](Loop& menu) {
        menu.settings = {Setting::Music, Setting::Sound, Setting::FullScreen};
        if (!game.actions.empty()) menu.settings.push_back(Setting::Controls);
    });
    // A menu that the game leads to already may not end by `exit`, so nothing new pushes it.
    if (!arrowsInto(game, options).empty()) return options;
    for (const Place& pause : pauseMenusOf(game)) {
        game.loops.update(pause.index, [&](Loop& menu) {
            const auto back = std::ranges::find(menu.transitions, Verb::Exit, &Transition::verb);
            if (back != menu.transitions.end() && !back->on.empty() && !offersChoice(menu, {"resume"}))
                makeMenuEntry(menu, std::size_t(back - menu.transitions.begin()), "Resume");
            addOptionsEntry(menu, id);
        });
    }
    game.loops.update(title.index(), [&](Loop& menu) { addOptionsEntry(menu, id); });
    return options;
}

}  // namespace loopgraph
