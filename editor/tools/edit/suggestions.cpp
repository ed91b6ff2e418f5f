#include "editor/tools/edit/suggestions.hpp"

#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/game_index.hpp"
#include "core/model/look.hpp"
#include "core/model/text.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

/// The first candidate that no transition of the owner takes, or else the last with a number.
Trigger unusedTrigger(const Game& game, const Place& owner, const std::vector<Trigger>& candidates) {
    const std::vector<Place> applying = transitionsAt(game, GroupTree(game), owner);
    const auto isUsed = [&](const Trigger& candidate) {
        return std::ranges::any_of(applying, [&](const Place& place) {
            return std::ranges::any_of(transitionAt(game, place).on, [&](const Trigger& used) {
                const bool takesAll = used.kind == TriggerKind::Key && used.text == "*";
                return used.kind == candidate.kind && (takesAll || describe(used) == describe(candidate));
            });
        });
    };
    const auto unused = std::ranges::find_if_not(candidates, isUsed);
    if (unused != candidates.end()) return *unused;
    Trigger numbered = candidates.back();
    const std::string stem = numbered.text + (numbered.kind == TriggerKind::Signal ? "_" : " ");
    for (int number = 2; isUsed(numbered); ++number) numbered.text = concat(stem, number);
    return numbered;
}

/// The signal by which another stage of its group leads to this loop, as a chain tends to go on by the same.
std::optional<Trigger> signalInto(const Game& game, const Loop& loop) {
    for (const Loop& other : game.loops) {
        if (other.kind != LoopKind::Stage || other.group.empty() || other.group != loop.group) continue;
        for (const Transition& transition : other.transitions) {
            if (transition.verb == Verb::Replace && transition.to == loop.id && transition.on.size() == 1 &&
                transition.on[0].kind == TriggerKind::Signal && transition.on[0].text != loop.id)
                return transition.on[0];
        }
    }
    return std::nullopt;
}

/// The loop's name as a trigger of that kind.
Trigger triggerNamedAfter(const Loop& loop, TriggerKind kind) {
    std::string words = kind == TriggerKind::Signal ? loop.id : loop.shownName();
    std::ranges::replace_if(
        words, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return {kind, std::string(trimmed(words).empty() ? "next" : trimmed(words))};
}

bool isOneOfTheIds(std::string_view id, std::initializer_list<std::string_view> ids) {
    return std::ranges::count(ids, lowerAscii(id)) > 0;
}

bool namesAPause(std::string_view id) {
    return isOneOfTheIds(id, {"pause", "paused", "pause_menu"});
}

bool isOnlyStageWithoutCheckpoint(const Game& game, const Loop& stage) {
    const GroupTree groups(game);
    bool hasOthers = false;
    for (const Loop& other : game.loops) {
        if (&other == &stage || other.kind != LoopKind::Stage || other.overlay) continue;
        if (!takesCheckpoint(game, groups, other)) return false;
        hasOthers = true;
    }
    return hasOthers && !takesCheckpoint(game, groups, stage);
}

/// It has dialogue, or a choice in the designer's own words.
bool isStoryScene(const Game& game, std::size_t loop) {
    const Loop& scene = game.loops[loop];
    for (std::size_t i = 0; i < scene.transitions.size(); ++i) {
        const bool isChoice =
            std::ranges::count(scene.transitions[i].on, TriggerKind::Choice, &Trigger::kind) > 0;
        if (isChoice && !hasPlaceholderWords(game, Place::loop(loop).transitionAt(i))) return true;
    }
    return !scene.lines.empty();
}

}  // namespace

Transition suggestTransition(const Game& game, const Place& owner, std::size_t target) {
    const TriggerKind kind = suggestKind(game, owner, "A name");
    std::vector<Trigger> candidates;
    if (owner.isLoop()) {
        const Loop& from = game.loops[owner.index];
        const auto signal = from.kind == LoopKind::Stage ? signalInto(game, from) : std::nullopt;
        if (signal) candidates.push_back(*signal);
        if (from.kind != LoopKind::Stage && kind == TriggerKind::Signal)
            candidates.push_back({TriggerKind::Key, "Enter"});
    }
    candidates.push_back(triggerNamedAfter(game.loops[target], kind));
    return {.on = {unusedTrigger(game, owner, candidates)},
            .verb = suggestVerb(game, owner, target),
            .to = game.loops[target].id};
}

Transition suggestTransition(const Game& game, const Place& owner, Verb verb) {
    std::vector<Trigger> candidates;
    if (verb == Verb::Exit || verb == Verb::Quit) candidates.push_back({TriggerKind::Key, "Escape"});
    const TriggerKind kind = takesTarget(verb) ? TriggerKind::Signal : suggestKind(game, owner, "A name");
    const bool isTitle = owner.isLoop() && game.loops[owner.index].kind == LoopKind::Title;
    const std::string words = verb == Verb::Load      ? (isTitle ? "Continue" : "Retry")
                              : verb == Verb::Restart ? "Again"
                                                      : "Done";
    candidates.push_back({kind, kind == TriggerKind::Choice ? words : lowerAscii(words)});
    return {.on = {unusedTrigger(game, owner, candidates)}, .verb = verb};
}

bool hasPlaceholderWords(const Game& game, const Place& transition) {
    const Transition& arrow = transitionAt(game, transition);
    if (arrow.on.size() != 1) return false;
    const Trigger& trigger = arrow.on.front();
    const auto isNumbered = [&](std::string_view stem) {
        return equalIgnoringAsciiCase(trigger.text.substr(0, stem.size()), stem) &&
               trigger.text.find_first_not_of("_ 0123456789", stem.size()) == std::string::npos;
    };
    if (isNumbered("done") || isNumbered("again") || isNumbered("next")) return true;
    if (trigger.kind == TriggerKind::Signal && !runsCode(game, transition.owner())) return false;
    const auto target = std::ranges::find(game.loops, arrow.to, &Loop::id);
    return target != game.loops.end() && isNumbered(triggerNamedAfter(*target, trigger.kind).text);
}

Verb suggestVerb(const Game& game, const Place& owner, std::size_t target) {
    const Loop& to = game.loops[target];
    if (owner == Place::loop(target)) return Verb::Replace;
    // `replace` would leave the loops beneath on the stack, where they would pile up with each round.
    const Selection beneath = loopsBeneath(game, {owner});
    const bool startsOver = !beneath.empty() && to.kind == LoopKind::Title;
    if (startsOver || beneath.contains(Place::loop(target))) return Verb::Unwind;
    // An overlay that replaced itself with this loop must come back the same way.
    const bool comesBack = std::ranges::any_of(to.transitions, [&](const Transition& arrow) {
        return arrow.verb == Verb::Replace && arrow.to == ownerAt(game, owner).id;
    });
    return to.overlay && !comesBack ? Verb::Push : Verb::Replace;
}

bool readsAsMenuEntry(std::string_view words) {
    const bool isOneName =
        std::ranges::all_of(words, [](char c) { return isIdentifierPart(c) || c == '-' || c == '.'; });
    const bool startsInLowerCase = !words.empty() && words[0] >= 'a' && words[0] <= 'z';
    return !isOneName || (!startsInLowerCase && words.find('_') == std::string_view::npos);
}

TriggerKind suggestKind(const Game& game, const Place& owner, std::string_view words) {
    const Loop* loop = owner.isLoop() ? &game.loops[owner.index] : nullptr;
    if (loop && loop->kind == LoopKind::Menu) return TriggerKind::Choice;
    if ((loop && loop->timing.mode ? loop->timing.mode : game.timing.mode) == TimingMode::Command)
        return TriggerKind::Command;
    if (runsCode(game, owner)) return TriggerKind::Signal;
    const bool isPlainWord = words.find('_') == std::string_view::npos;
    return readsAsMenuEntry(words) || (loop && isPlainWord && isStoryScene(game, owner.index))
               ? TriggerKind::Choice
               : TriggerKind::Signal;
}

LoopKind kindNamed(std::string_view id) {
    if (namesAPause(id) || isOneOfTheIds(id, {"menu", "main_menu", "options", "settings"}))
        return LoopKind::Menu;
    if (isOneOfTheIds(id, {"title", "title_screen"})) return LoopKind::Title;
    if (isOneOfTheIds(id, {"game_over", "gameover", "you_lose"})) return LoopKind::GameOver;
    if (isOneOfTheIds(id, {"ending", "the_end", "you_win", "victory"})) return LoopKind::Ending;
    return LoopKind::Stage;
}

void applyNewLoopDefaults(Game& game, std::size_t loop) {
    if (game.loops[loop].kind != LoopKind::Stage) return;
    const bool needsCheckpoint = isOnlyStageWithoutCheckpoint(game, game.loops[loop]);
    game.loops.update(loop, [&](Loop& added) {
        added.kind = kindNamed(added.id);
        added.overlay = namesAPause(added.id);
        added.checkpoint = needsCheckpoint && added.kind == LoopKind::Stage;
    });
}

}  // namespace loopgraph
