#include "editor/picture/legend.hpp"

#include <functional>
#include <set>
#include <utility>

#include "core/model/place.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph {
namespace {

void addBox(Game& legend, std::string_view name, LoopKind kind, Point position,
            std::vector<Transition> arrows = {}) {
    Loop loop{
        {concat("box_", legend.loops.size()), std::string(name), "legend", position, std::move(arrows)}};
    loop.kind = kind;
    legend.loops.append(std::move(loop));
}

void addArrow(Game& legend, Transition arrow, Point position) {
    arrow.to = concat("box_", legend.loops.size() + 1);
    addBox(legend, "A", LoopKind::Stage, position, {std::move(arrow)});
    addBox(legend, "B", LoopKind::Stage, {position.x + 240, position.y});
}

/// Checkpoints and chance, as far as the game has them.
void addProgressRow(Game& legend, const Game& game) {
    bool hasCheckpoint = false;
    forEachOwner(game, [&](const Place&, const Owner& owner) { hasCheckpoint |= owner.checkpoint; });
    const auto isUsed = [&](const auto& test) {
        bool used = false;
        forEachTransition(
            game, [&](const Place&, const Transition& each) { used = used || std::invoke(test, each); });
        return used;
    };
    std::vector<Transition> tags;
    if (isUsed([](const Transition& each) { return each.verb == Verb::Load; }))
        tags.push_back({.verb = Verb::Load, .label = "back to the checkpoint"});
    constexpr double y = 200;
    double x = 60;
    if (hasCheckpoint || !tags.empty()) {
        addBox(legend, "checkpoint", LoopKind::Stage, {std::exchange(x, 340), y}, tags);
        legend.loops.update(legend.loops.size() - 1, [](Loop& loop) { loop.checkpoint = true; });
    } else {
        x = 0;
    }
    for (const auto& [used, meaning] : {std::pair{isUsed(&Transition::chance), "[30%]: by chance"},
                                        {isUsed(&Transition::reset), "reset: fresh variables"},
                                        {isUsed(&Transition::erase), "erase: no checkpoint"}}) {
        if (used) addArrow(legend, {.label = meaning}, {std::exchange(x, x + 340), y});
    }
}

}  // namespace

Game legendFor(const Game& game) {
    std::set<LoopKind> kinds;
    std::set<Verb> verbs;
    std::set<TriggerKind> triggers;
    for (const Loop& loop : game.loops) kinds.insert(loop.kind);
    forEachTransition(game, [&](const Place&, const Transition& transition) {
        if (!takesTarget(transition.verb)) return;
        verbs.insert(transition.verb);
        if (!transition.on.empty()) triggers.insert(transition.on.front().kind);
    });

    Game legend;
    legend.groups.append({{.id = "legend", .label = "Legend"}});
    double x = 30;
    for (const LoopKind kind : kinds) addBox(legend, wordFor(kind), kind, {std::exchange(x, x + 140), 0});
    x = 0;
    for (const Verb verb : verbs) {
        const char* meaning = verb == Verb::Replace ? "B replaces A"
                              : verb == Verb::Push  ? "A waits beneath B"
                                                    : "unwind to B";
        addArrow(legend, {.verb = verb, .label = meaning}, {std::exchange(x, x + 340), 60});
    }
    if (triggers.contains(TriggerKind::Action)) triggers.insert(TriggerKind::Key);
    x = 0;
    for (const auto& [kind, meaning] : {std::pair{TriggerKind::Choice, "a menu's choice"},
                                        {TriggerKind::Key, "a key"},
                                        {TriggerKind::Signal, "a signal"}}) {
        if (triggers.contains(kind))
            addArrow(legend, {.on = {{kind}}, .label = meaning}, {std::exchange(x, x + 340), 120});
    }
    addProgressRow(legend, game);
    return legend;
}

}  // namespace loopgraph
