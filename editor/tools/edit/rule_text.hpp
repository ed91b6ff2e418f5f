#pragma once

#include <string>
#include <string_view>

#include "editor/tools/edit/edit.hpp"

// A transition's triggers, conditions and assignments as one line that a designer can type:
// `died [lives > 1] / lives -= 1`. docs/editor.md has the syntax.

namespace loopgraph {

/// The line to edit. parseRule() turns it back into exactly this transition.
std::string ruleText(const Game& game, const Place& transition);

/// The transition with the rule that was typed. Parts whose text is unchanged stay as they are, and new words
/// keep the kind of the trigger that they replace. Throws EditError.
Transition parseRule(const Game& game, const Place& transition, std::string_view text);

/// Reads the rule of an exported diagram, in which a bare word is a signal, and `,`, `[` and `/` always
/// separate.
Transition parseExportedRule(const std::vector<Action>& actions, std::string_view text);

}  // namespace loopgraph
