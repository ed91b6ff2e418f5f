#include "core/ui/preview.hpp"

#include <algorithm>

#include "core/model/look.hpp"
#include "core/model/type_check.hpp"
#include "core/ui/compositor.hpp"
#include "core/ui/dialogue.hpp"
#include "core/ui/settings_menu.hpp"

namespace loopgraph {
namespace {

/// The loop's own variables hide the game's, and those hide the ones of loops that may lie beneath.
std::vector<Variable> variablesFor(const Game& game, const Loop& loop) {
    std::vector<Variable> all;
    TextIndex names;
    const auto add = [&](const std::vector<Variable>& variables) {
        for (const Variable& variable : variables) {
            if (names.find(variable.name)) continue;
            names.add(variable.name);
            all.push_back({.name = variable.name, .initial = variable.initial});
        }
    };
    add(loop.variables);
    add(game.variables);
    for (const Loop& other : game.loops) add(other.variables);
    return all;
}

/// What a card shows of it, less what is faulty.
Transition shownPartOf(const Transition& transition, const Game& game, const VariableIndex& variables) {
    Transition shown{.verb = Verb::Stay, .area = transition.area};
    for (const Trigger& trigger : transition.on) {
        if (trigger.kind == TriggerKind::Key && trigger.text != "*" && !keyNamed(trigger.text)) continue;
        if (trigger.kind != TriggerKind::Action || findAction(game, trigger.text))
            shown.on.push_back(trigger);
    }
    try {
        if (transition.guard) checkCondition(*transition.guard, variables);
        shown.guard = transition.guard;
    } catch (const ExpressionError&) {
        // It is still being typed, and counts as holding.
    }
    return shown;
}

/// A game without errors, of just that loop.
Game gameOfOneLoop(const Game& game, const GroupTree& groups, std::size_t index) {
    const Loop& source = game.loops[index];
    Game single{.title = game.title,
                .start = "shown",
                .screen = game.screen,
                .timing = game.timing,
                .actions = game.actions,
                .variables = variablesFor(game, source),
                .version = game.version};
    for (Action& action : single.actions)
        std::erase_if(action.keys, [](const std::string& key) { return !keyNamed(key); });
    const Look look = lookOf(game, groups, source);
    Loop loop;
    loop.id = single.start;
    loop.label = source.label;
    loop.text = source.text;
    loop.kind = source.kind;
    loop.overlay = source.overlay;
    loop.timing = source.timing;
    loop.image = look.image;
    loop.status = look.status;
    loop.theme = look.theme;
    loop.settings = source.settings;
    loop.lines.resize(std::min<std::size_t>(source.lines.size(), 1));
    const VariableIndex variables(single);
    for (const Place& place : transitionsOf(game, groups, index)) {
        Transition shown = shownPartOf(transitionAt(game, place), single, variables);
        if (!shown.on.empty()) loop.transitions.push_back(std::move(shown));
    }
    single.loops.append(std::move(loop));
    return single;
}

Card previewCard(const Game& game, const GroupTree& groups, const PreviewRequest& request) {
    const Loop& loop = game.loops[request.loop];
    const Run run(compile(gameOfOneLoop(game, groups, request.loop)));
    Card card = topCard(run);
    SettingsMenu(run.program()).addRows(loop, card);
    card.label = loop.shownName();
    card.hasBody = !loop.script.empty() || !loop.body.empty();
    if (card.hasBody && !card.isCommand) {
        card.text.clear();
        card.buttons.clear();
        card.hints.clear();
    }
    const std::vector<DialogueLine>& lines =
        request.transition ? transitionAt(game, *request.transition).lines : loop.lines;
    if (request.line >= lines.size()) return card;
    card.line = spoken(run, lines[request.line]);
    card.isScene = true;
    card.hasHeading = false;
    if (!card.isCommand && (request.transition || request.line + 1 < lines.size())) holdBackForDialogue(card);
    return card;
}

/// The first loop that pushes it and is no overlay itself.
std::optional<std::size_t> loopBeneath(const Game& game, const GroupTree& groups, const Loop& overlay) {
    std::optional<std::size_t> found;
    forEachTransition(game, [&](const Place& place, const Transition& transition) {
        if (found || transition.verb != Verb::Push || transition.to != overlay.id) return;
        for (std::size_t index = 0; index < game.loops.size() && !found; ++index) {
            const Loop& loop = game.loops[index];
            const bool pushes =
                place.kind == PlaceKind::Loop ? index == place.index : groups.holds(place.index, loop);
            if (pushes && !loop.overlay) found = index;
        }
    });
    return found;
}

}  // namespace

Frame previewFrame(const Game& game, const PreviewRequest& request, Assets& assets, TextMeasurer& measurer) {
    const GroupTree groups(game);
    const Loop& loop = game.loops[request.loop];
    Scene scene{.title = game.title};
    Compositor compositor(scene, game.screen, measurer, {assets, {}});
    Card card = previewCard(game, groups, request);
    if (const auto beneath = loop.overlay ? loopBeneath(game, groups, loop) : std::nullopt) {
        scene.layers.push_back({previewCard(game, groups, {*beneath})});
        if (inheritsImageWith(game, groups, loop, game.loops[*beneath])) {
            card.image.clear();
            card.isScene = card.line || card.hasAreas();
            card.hasHeading |= !card.isScene;
        }
    }
    if (card.isCommand) {
        scene.transcript = {{TranscriptKind::Heading, card.label}, {TranscriptKind::Narration, card.text}};
        if (card.line) scene.transcript.push_back({TranscriptKind::Narration, describe(*card.line)});
        card.line.reset();
    } else if (const std::size_t length = card.line ? compositor.pageLength(card) : 0;
               card.line && length < card.line->text.size()) {
        card.line->text.resize(length);
        holdBackForDialogue(card);
    }
    const std::size_t selected = card.hasList() ? 0 : card.menu.size() + card.buttons.size();
    scene.layers.push_back({std::move(card), {}, selected});
    compositor.update({}, false, {});
    return compositor.frame();
}

}  // namespace loopgraph
