#include "tests/support/generated_games.hpp"

#include <random>

#include "core/model/text.hpp"

namespace loopgraph::test {
namespace {

Transition onSignal(std::string signal, Verb verb, std::string to = {}) {
    return {.on = {{TriggerKind::Signal, std::move(signal)}}, .verb = verb, .to = std::move(to)};
}

}  // namespace

Game chainWithHub(std::size_t loops) {
    const std::size_t stages = loops - 1;
    const auto stage = [&](std::size_t i) { return concat("stage_", i % stages); };
    std::minstd_rand random;
    Game game{.start = stage(0)};
    game.groups.append({{.id = "stages", .transitions = {onSignal("retry", Verb::Restart)}}});
    for (std::size_t i = 0; i < stages; ++i) {
        Loop loop{{.id = stage(i), .group = "stages"}};
        loop.transitions = {onSignal("won", Verb::Replace, stage(i + 1)),
                            onSignal("died", Verb::Replace, "hub")};
        if (i % 10 == 5) loop.transitions.push_back(onSignal("warp", Verb::Replace, stage(random())));
        game.loops.append(std::move(loop));
    }
    Loop hub{{.id = "hub", .transitions = {onSignal("again", Verb::Replace, stage(0))}}};
    hub.kind = LoopKind::GameOver;
    game.loops.append(std::move(hub));
    return game;
}

Game tangledGame(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t count) { return std::size_t(random() % count); };
    const std::size_t loops = 2 + below(seed % 4 == 0 ? 45 : 10);
    const std::size_t groups = below(5);
    const auto fill = [&](Owner& owner, std::size_t outerGroups) {
        if (outerGroups > 0 && below(2) == 0) owner.group = concat("group_", below(outerGroups));
        if (below(4) == 0) owner.label = std::string(1 + below(30), 'W');
        for (std::size_t count = below(4); count > 0; --count) {
            const auto verb = below(2) == 0 ? Verb::Replace : Verb(below(7));
            Transition transition = onSignal(concat("signal_", below(3)), verb);
            if (takesTarget(verb)) transition.to = below(25) == 0 ? "nowhere" : concat("loop_", below(loops));
            if (below(4) == 0) transition.guard = "lives > 1 and not tired";
            if (below(6) == 0) transition.set = {"lives -= 1", "tired = true"};
            if (below(8) == 0) owner.transitions.push_back(transition);
            owner.transitions.push_back(std::move(transition));
        }
    };
    Game game{.start = "loop_0"};
    for (std::size_t i = 0; i < groups; ++i) {
        Group group{{.id = concat("group_", i)}};
        fill(group, i);
        game.groups.append(std::move(group));
    }
    for (std::size_t i = 0; i < loops; ++i) {
        Loop loop{{.id = concat("loop_", i)}};
        loop.kind = LoopKind(below(6));
        fill(loop, groups);
        game.loops.append(std::move(loop));
    }
    if (below(3) == 0) game.notes.append({"A remark that is long enough to take two lines", {}});
    return game;
}

}  // namespace loopgraph::test
