#pragma once

#include "editor/tools/edit/edit.hpp"

// Edits of the game's `rules`. An expression that is empty or too long is refused.

namespace loopgraph {

void setClaim(GameRule& rule, RuleKind kind, std::string_view expression);

/// Adds a rule under an id that is free, unless the game has one that says the same. Returns its place.
Place addRule(Game& game, RuleKind kind, std::string_view expression, std::string label = {});

/// The rule that no play can lose that loop or group.
Place requireReachable(Game& game, const Place& owner);

}  // namespace loopgraph
