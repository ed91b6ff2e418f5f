#include "tests/check/families.hpp"

#include "core/model/text.hpp"

namespace loopgraph::family {
namespace {

using enum Verb;
using Rules = std::vector<Transition>;

std::vector<Trigger> key(const char* name) {
    return {{TriggerKind::Key, name}};
}

std::vector<Trigger> signal(std::string name) {
    return {{TriggerKind::Signal, std::move(name)}};
}

Transition rule(std::vector<Trigger> on, Verb verb, std::string to = "",
                std::optional<std::string> guard = {}, std::vector<std::string> set = {}) {
    return {.on = std::move(on),
            .guard = std::move(guard),
            .set = std::move(set),
            .verb = verb,
            .to = std::move(to)};
}

Loop loop(std::string id, LoopKind kind, Rules rules, std::string group = "") {
    return {{.id = std::move(id), .group = std::move(group), .transitions = std::move(rules)}, "", kind};
}

Loop gameOver(std::string id) {
    return loop(std::move(id), LoopKind::GameOver, {rule({{TriggerKind::After, "", 3}}, Exit)});
}

Loop theEnd() {
    return loop("the_end", LoopKind::Ending, {rule(key("*"), Exit)});
}

/// Its title is loop 0.
Game startingWith(const char* first) {
    Game game{.start = "title"};
    game.loops.append(loop("title", LoopKind::Title, {rule(key("Enter"), Push, first)}));
    return game;
}

void addToTitle(Game& game, const Variable& variable) {
    game.loops.update(0, [&](Loop& title) {
        title.variables.push_back(variable);
        title.transitions[0].set.push_back(concat(variable.name, " = ", toText(variable.initial)));
    });
}

std::string holding(int count) {
    std::vector<std::string> names;
    for (int i = 0; i < count; ++i) names.push_back(concat("k", i));
    return count == 0 ? "true" : join(names, " and ");
}

}  // namespace

Game stages(int n) {
    Game game = startingWith("stage_0");
    addToTitle(game, {"lives", 3, 0, 9});
    for (int i = 0; i < n; ++i) {
        const std::string next = i + 1 < n ? concat("stage_", i + 1) : "the_end";
        game.loops.append(
            loop(concat("stage_", i), LoopKind::Stage, {rule(signal("flag"), Replace, next)}, "stages"));
    }
    game.loops.append(loop("paused", LoopKind::Menu, {rule(key("Escape"), Exit)}));
    game.loops.append(gameOver("game_over"));
    game.loops.append(theEnd());
    game.groups.append({{.id = "stages",
                         .transitions = {rule(key("Escape"), Push, "paused"),
                                         rule(signal("died"), Restart, "", "lives > 1", {"lives -= 1"}),
                                         rule(signal("died"), Replace, "game_over")}}});
    return game;
}

Game score(int n) {
    Game game = stages(n);
    addToTitle(game, {"score", 0});
    addToTitle(game, {"coins", 0});
    game.groups.update(0, [](Group& group) {
        group.transitions.push_back(rule(signal("stomp"), Stay, "", {}, {"score += 100"}));
        group.transitions.push_back(rule(signal("coin"), Stay, "", {}, {"coins += 1"}));
    });
    return game;
}

Game coins(int n) {
    Game game = score(n);
    game.groups.update(0, [](Group& group) {
        group.transitions.insert(
            group.transitions.end() - 1,
            rule(signal("coin"), Stay, "", "coins + 1 >= 100", {"coins = 0", "lives += 1"}));
    });
    return game;
}

Game scripted(int n) {
    Game game = stages(n);
    game.variables = {{.name = "health", .initial = 100, .scripted = true}};
    game.loops.update(0, [](Loop& title) { title.transitions[0].set.emplace_back("health = 100"); });
    for (int i = 0; i < n; ++i) {
        game.loops.update(1 + i,
                          [&](Loop& stage) { stage.transitions[0].guard = concat("health > ", 10 * i); });
    }
    game.groups.update(0, [](Group& group) {
        group.transitions = {
            group.transitions[0],
            rule({}, Restart, "", "health <= 0 and lives > 1", {"lives -= 1", "health = 100"}),
            rule({}, Replace, "game_over", "health <= 0"),
            rule({}, Replace, "crushed", "health < -50"),
            rule(signal("revive"), Stay, "", "health <= 0", {"health = 1"}),
            rule(signal("potion"), Stay, "", "health < 50", {"health += 25"}),
            rule(signal("secret"), Replace, "the_end", "health == 1234567890")};
    });
    game.loops.append(gameOver("crushed"));
    return game;
}

Game options(int n) {
    constexpr int stageCount = 32;
    Game game = stages(stageCount);
    for (const int opener : {0, 1 + stageCount}) {
        game.loops.update(opener,
                          [](Loop& each) { each.transitions.push_back(rule(key("O"), Push, "options")); });
    }
    Rules rules;
    for (int i = 0; i < n; ++i) {
        const std::string name = concat("o", i);
        game.variables.push_back({.name = name, .initial = false, .saved = true});
        rules.push_back(rule(signal(concat("toggle_", i)), Stay, "", name, {concat(name, " = false")}));
        rules.push_back(
            rule(signal(concat("toggle_", i)), Stay, "", concat("not ", name), {concat(name, " = true")}));
    }
    rules.push_back(rule(key("Escape"), Exit));
    game.loops.append(loop("options", LoopKind::Menu, rules));
    return game;
}

Game keys(int n) {
    Game game = startingWith("hub");
    Loop hub = loop("hub", LoopKind::Stage, {}, "castle");
    for (int i = 0; i < n; ++i) {
        hub.variables.push_back({concat("k", i), false});
        hub.transitions.push_back(
            rule(signal(concat("take_", i)), Stay, "", concat("not k", i), {concat("k", i, " = true")}));
    }
    for (int i = 0; i < n; ++i) {
        hub.transitions.push_back(rule(signal(concat("door_", i)), Push, concat("room_", i), concat("k", i)));
    }
    hub.transitions.push_back(rule(signal("last_door"), Replace, "the_end", holding(n)));
    game.loops.append(hub);
    for (int i = 0; i < n; ++i) {
        game.loops.append(loop(concat("room_", i), LoopKind::Stage, {rule(signal("back"), Exit)}, "castle"));
    }
    game.loops.append(theEnd());
    game.groups.append({{.id = "castle", .transitions = {rule(key("Escape"), Unwind, "title")}}});
    return game;
}

Game keysLocked(int n) {
    Game game = keys(n);
    game.loops.update(1, [&](Loop& hub) {
        hub.transitions.push_back(rule(signal("trapdoor"), Push, "cellar", holding(n - 1)));
    });
    game.loops.append(
        loop("cellar", LoopKind::Stage, {rule(signal("back"), Exit, "", concat("k", n - 1))}, "castle"));
    return game;
}

Game endless() {
    Game game = startingWith("track");
    game.variables = {{"laps", 0}, {"distance", 0}};
    Transition lap = rule(signal("lap"), Stay);
    lap.set = {"laps += 1", "distance += laps"};
    game.loops.append(loop("track", LoopKind::Stage,
                           {lap, rule(signal("win"), Exit, "", "distance == 1000000000"),
                            rule(key("Escape"), Exit), rule(signal("fall"), Replace, "pit", "laps == 2")}));
    game.loops.append(loop("pit", LoopKind::Stage, {}));
    return game;
}

Game menus(int n) {
    Game game = startingWith("m0");
    game.maxDepth = 64;
    for (int i = 0; i < n; ++i) {
        Rules rules;
        for (int j = 0; j < n; ++j) {
            if (j != i) rules.push_back(rule(signal(concat("m", j)), Push, concat("m", j)));
        }
        rules.push_back(rule(key("Escape"), Exit));
        game.loops.append(loop(concat("m", i), LoopKind::Menu, rules));
    }
    return game;
}

}  // namespace loopgraph::family
