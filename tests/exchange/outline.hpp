#pragma once

#include "core/check/check.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph::test {

/// A game on one line: `*a: go>b | g/b "Boss" ending`. `*` marks the start, and `g/` a group around.
inline std::string outlineOf(const Game& game) {
    std::vector<std::string> owners;
    forEachOwner(game, [&](const Place& place, const Owner& owner) {
        std::string text =
            concat(owner.id == game.start ? "*" : "", owner.group, owner.group.empty() ? "" : "/", owner.id);
        if (!owner.label.empty()) text += concat(" \"", owner.label, "\"");
        if (place.isLoop()) {
            const Loop& loop = game.loops[place.index];
            if (loop.kind != LoopKind::Stage) text += concat(" ", wordFor(loop.kind));
            if (loop.home) text += " home";
            if (!loop.text.empty()) text += concat(" (", loop.text, ")");
        }
        std::vector<std::string> transitions;
        for (const Transition& transition : owner.transitions)
            transitions.push_back(
                concat(describeRule(transition), ">",
                       transition.verb == Verb::Replace ? transition.to : describeEffect(transition)));
        owners.push_back(transitions.empty() ? text : concat(text, ": ", join(transitions, ", ")));
    });
    return join(owners, " | ");
}

/// The first error that `loopgraph check` would give for the game's file; empty if there is none.
inline std::string firstErrorIn(const Game& game) {
    for (const GameFinding& finding : check(readGame(Source("game", writeGame(game))), NoFiles()).findings) {
        if (isError(finding.code)) return describe(game, finding);
    }
    return "";
}

}  // namespace loopgraph::test
