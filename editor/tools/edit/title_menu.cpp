#include "editor/tools/edit/title_menu.hpp"

#include <algorithm>
#include <set>

#include "core/model/game_index.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/suggestions.hpp"

namespace loopgraph {

LoopKind apparentKind(const Loop& loop) {
    return loop.kind == LoopKind::Stage ? kindNamed(loop.id) : loop.kind;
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

Transition menuEntry(const std::string& words, Verb verb, const std::string& to) {
    return {.on = {{TriggerKind::Choice, words}}, .verb = verb, .to = to};
}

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

Selection TitleMenu::stagesBehind(const Transition& start) const {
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

std::optional<std::size_t> TitleMenu::newGame() const {
    std::optional<std::size_t> best;
    std::size_t most = 0;
    for (std::size_t i = 0; i < loop().transitions.size(); ++i) {
        const Transition& way = loop().transitions[i];
        const std::size_t stages = stagesBehind(way).size();
        if (stages == 0 || isOneOfTheChoices(way, {"continue", "credits", "about", "help"})) continue;
        const bool isPlain = !way.guard && !hasTrigger(way, TriggerKind::After);
        const std::size_t rank = stages + (isPlain ? limits::loops : 0);
        if (rank <= most) continue;
        best = i;
        most = rank;
    }
    return best;
}

void TitleMenu::showNewGame() {
    if (const auto way = newGame())
        game_.loops.update(index_, [&](Loop& title) { makeMenuEntry(title, *way, "New Game"); });
}

std::size_t TitleMenu::findOrAdd() {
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

std::size_t TitleMenu::add(std::optional<std::size_t> start) {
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

}  // namespace loopgraph
