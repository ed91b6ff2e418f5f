#pragma once

#include "core/model/text.hpp"
#include "tests/check/random_game.hpp"

namespace loopgraph::test {

/// Gives a game of randomGame() a random choice of the fields that came with version 2. It stays sound, but
/// for the files that it names.
inline Game withVersion2Fields(Game game, Dice& dice) {
    const auto addLook = [&](auto& holder) {
        if (dice.percent(30)) holder.image = dice.oneOf({"", "a.png"});
        if (dice.percent(30)) holder.music = dice.oneOf({"", "a.ogg"});
        if (dice.percent(30)) holder.status = dice.oneOf({"", "Status"});
        if (dice.percent(30)) holder.theme.accent = dice.oneOf({"", "#ff8000"});
        if (dice.percent(30)) holder.theme.corners = dice.below(3);
    };
    const auto addToOwner = [&](Owner& owner) {
        addLook(owner);
        owner.checkpoint = dice.percent(30);
        for (Transition& transition : owner.transitions) {
            if (!transition.on.empty() && dice.percent(30)) transition.chance = dice.oneOf({0.5, 30.0, 99.9});
            if (dice.percent(20))
                transition.lines = {{.who = "Smith", .text = concat("Line ", dice.below(9))}};
            if (transition.verb == Verb::Quit && dice.percent(50)) transition.verb = Verb::Load;
            transition.reset = transition.verb != Verb::Load && dice.percent(20);
            transition.erase = transition.verb != Verb::Load && dice.percent(20);
        }
    };
    addLook(game);
    game.groups.updateAll(addToOwner);
    game.loops.updateAll([&](Loop& loop) {
        addToOwner(loop);
        if (dice.percent(20)) loop.formerly = {"old_" + loop.id};
        if (dice.percent(20)) loop.settings = {Setting::Sound, Setting::FullScreen};
    });
    for (Variable& variable : game.variables) {
        if (dice.percent(20)) variable.formerly = {"old_" + variable.name};
    }
    if (dice.percent(50))
        game.rules.push_back(
            {.id = "begins", .label = "100% \"so\"", .possible = concat("at(", game.start, ")")});
    return game;
}

}  // namespace loopgraph::test
