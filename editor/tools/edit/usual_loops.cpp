#include "editor/tools/edit/usual_loops.hpp"

#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/expression.hpp"
#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/relations.hpp"
#include "editor/tools/edit/suggestions.hpp"

namespace loopgraph {
namespace {

using ChoiceWords = std::initializer_list<std::string_view>;

/// An imported game often has only names to go by.
LoopKind apparentKind(const Loop& loop) {
    Loop named;
    named.id = loop.id;
    named.kind = loop.kind;
    setKindFromName(named);
    return named.kind;
}

bool hasTrigger(const Transition& transition, TriggerKind kind) {
    return std::ranges::count(transition.on, kind, &Trigger::kind) > 0;
}

bool isOneOfTheChoices(const Transition& transition, ChoiceWords words) {
    return std::ranges::any_of(transition.on, [&](const Trigger& trigger) {
        return trigger.kind == TriggerKind::Choice && std::ranges::count(words, lowerAscii(trigger.text)) > 0;
    });
}

bool offersChoice(const Loop& loop, ChoiceWords words) {
    return std::ranges::any_of(loop.transitions,
                               [&](const Transition& each) { return isOneOfTheChoices(each, words); });
}

bool leavesAtOnce(const Loop& loop) {
    return std::ranges::any_of(loop.transitions, [](const Transition& each) {
        return each.verb != Verb::Stay && !each.guard && !each.chance &&
               (each.on.empty() || hasTrigger(each, TriggerKind::Start));
    });
}

Transition menuEntry(const std::string& words, Verb verb, const std::string& to = {}) {
    return {.on = {{TriggerKind::Choice, words}}, .verb = verb, .to = to};
}

/// A menu takes Enter, and must be given time, so the way out of a loop that gets one has to be an entry of
/// it. Its other triggers stay, for the sake of scripts and play files.
void makeMenuEntry(Loop& loop, std::size_t way, const std::string& words) {
    if (hasTrigger(loop.transitions[way], TriggerKind::Choice)) return;
    const std::vector<Trigger> triggers = loop.transitions[way].on;
    for (Transition& alike : loop.transitions) {
        if (alike.on != triggers) continue;
        std::erase_if(alike.on, [](const Trigger& trigger) {
            return trigger.kind == TriggerKind::After || trigger.kind == TriggerKind::Start;
        });
        alike.on.insert(alike.on.begin(), {TriggerKind::Choice, words});
    }
}

Place addNamedLoop(Game& game, const std::string& label, LoopKind kind, std::vector<Transition> transitions) {
    Loop loop;
    loop.id = lowerAscii(label);
    loop.label = label;
    loop.kind = kind;
    loop.transitions = std::move(transitions);
    return addLoop(game, std::move(loop));
}

/// The loop that shows the main menu, and how a play begins there.
class TitleMenu {
public:
    explicit TitleMenu(Game& game) : game_(game), index_(findOrAdd()) {}

    std::size_t index() const { return index_; }
    const Loop& loop() const { return game_.loops[index_]; }

    /// The stages that the transition leads to, before the play has ended.
    Selection stagesBehind(const Transition& start) const {
        const LoopIndex loops(game_);
        const GroupTree groups(game_);
        Selection stages;
        std::set<std::size_t> seen{index_};
        for (std::vector<const Transition*> open{&start}; !open.empty();) {
            const auto target = loops.find(open.back()->to);
            open.pop_back();
            if (!target || !seen.insert(*target).second) continue;
            const LoopKind kind = apparentKind(game_.loops[*target]);
            if (kind == LoopKind::Ending || kind == LoopKind::GameOver) continue;
            if (kind == LoopKind::Stage && !game_.loops[*target].overlay) stages.insert(Place::loop(*target));
            for (const Place& place : transitionsOf(game_, groups, *target))
                open.push_back(&transitionAt(game_, place));
        }
        return stages;
    }

    /// The transition that leads to the most stages: not the one to the credits, nor the timer of a demo.
    std::optional<std::size_t> newGame() const {
        std::optional<std::size_t> best;
        std::size_t most = 0;
        for (std::size_t i = 0; i < loop().transitions.size(); ++i) {
            const Transition& way = loop().transitions[i];
            const std::size_t stages = stagesBehind(way).size();
            if (stages == 0 || isOneOfTheChoices(way, {"continue", "credits", "about", "help"})) continue;
            const bool isPlain = !way.guard && !hasTrigger(way, TriggerKind::After);
            const std::size_t rank = stages + (isPlain ? limits::loops : 0);
            if (rank > most) best = i, most = rank;
        }
        return best;
    }

    void showNewGame() {
        if (const auto way = newGame())
            game_.loops.update(index_, [&](Loop& title) { makeMenuEntry(title, *way, "New Game"); });
    }

private:
    std::size_t findOrAdd() {
        const LoopIndex loops(game_);
        const auto isFront = [&](std::optional<std::size_t> at) {
            return at && (apparentKind(game_.loops[*at]) == LoopKind::Title ||
                          apparentKind(game_.loops[*at]) == LoopKind::Menu);
        };
        const std::optional<std::size_t> start = loops.find(game_.start);
        std::optional<std::size_t> found = isFront(start) ? start : std::nullopt;
        for (std::size_t i = 0; i < game_.loops.size() && !found; ++i) {
            if (apparentKind(game_.loops[i]) == LoopKind::Title) found = i;
        }
        if (!found) return add(start);
        // A logo, or "press any key", may come before the main menu.
        for (std::set<std::size_t> seen; seen.insert(*found).second;) {
            std::set<std::optional<std::size_t>> targets;
            for (const Transition& way : game_.loops[*found].transitions) {
                if (hasTrigger(way, TriggerKind::Choice)) return *found;
                if (takesTarget(way.verb)) targets.insert(loops.find(way.to));
            }
            if (targets.size() == 1 && isFront(*targets.begin())) found = *targets.begin();
        }
        return *found;
    }

    std::size_t add(std::optional<std::size_t> start) {
        std::vector<Transition> entries{menuEntry("Quit", Verb::Quit)};
        if (start) {
            entries.insert(entries.begin(), menuEntry("New Game", Verb::Replace, game_.start));
            // Coming back to the start has counted as a way out of a trap, and still does.
            game_.loops.update(*start, [](Loop& former) { former.home = true; });
        }
        const std::size_t title = addNamedLoop(game_, "Title", LoopKind::Title, std::move(entries)).index;
        game_.start = game_.loops[title].id;
        return title;
    }

    Game& game_;
    std::size_t index_;
};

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
        updateOwner(game, way.owner(),
                    [&](Owner& owner) { owner.transitions[*way.transition].erase = true; });
}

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

Place addContinue(Game& game) {
    TitleMenu title(game);
    if (std::ranges::count(title.loop().transitions, Verb::Load, &Transition::verb) > 0)
        throw EditError(concat(nameInMessage(title.loop()), " has Continue already."));
    if (!title.newGame()) addFirstStage(game, title);
    title.showNewGame();
    const Transition start = title.loop().transitions[title.newGame().value_or(0)];
    const Selection stages = title.stagesBehind(start);
    addCheckpoints(game, stages);
    eraseAfterEndings(game, title, stages);
    saveEarlyChoices(game, title);
    game.loops.update(title.index(), [&](Loop& menu) {
        for (Transition& way : menu.transitions)
            way.reset |= way.to == start.to && !isOneOfTheChoices(way, {"continue"});
        const Transition entry =
            menuEntry(offersChoice(menu, {"continue"}) ? "Load Game" : "Continue", Verb::Load);
        menu.transitions.insert(menu.transitions.begin(), entry);
    });
    game.loops.updateAll([titleId = title.loop().id](Loop& loop) {
        if (apparentKind(loop) == LoopKind::GameOver) addRetry(loop, titleId);
    });
    return Place::loop(title.index());
}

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
