#pragma once

#include <string_view>

#include "editor/tools/edit/edit.hpp"

namespace loopgraph {

/// Sets a transition's triggers, `if` and `set` from a rule as describeRule() writes it and people type it:
/// `died [lives > 1] / lives -= 1`. A bare word is the first of these that fits: a trigger that the
/// transition has, an action, a key in its proper spelling, and else a signal (in a menu a choice, in a
/// `command` loop a command). `key a`, `choice Quit` and the like leave no doubt. Throws EditError.
void writeRule(Game& game, const Place& transition, std::string_view rule);

}  // namespace loopgraph
