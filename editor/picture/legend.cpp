#include "editor/picture/legend.hpp"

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
    return legend;
}

}  // namespace loopgraph
