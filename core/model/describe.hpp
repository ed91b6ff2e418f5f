#pragma once

#include <string>
#include <vector>

#include "core/model/finding.hpp"

// Describes parts of a game in words, the same on the canvas, on cards and in messages.

namespace loopgraph {

/// `Enter`, `any key`, `died`, `“go north”`, `after 3 s`.
std::string describe(const Trigger& trigger);

/// The rule as an arrow shows it: `died [lives > 1] / lives -= 1`. The verb and `label` are left out.
std::string describeRule(const Transition& transition);

/// `[30%]`, or nothing.
std::string describeChance(const Transition& transition);

/// `reset`, the assignments and `erase`, in the order in which they happen.
std::vector<std::string> effectsOf(const Transition& transition);

/// `to Cave`: the signal that an import gives to an edge that has no label.
std::string signalLeadingTo(std::string_view targetName);

/// Whether the rule is just such a signal, so that an arrow to `target` says as much without it.
bool onlyNamesItsTarget(const Transition& transition, const Owner& target);

/// `push paused`, `exit “yes”`.
std::string describeEffect(const Transition& transition);

/// Likewise, with the target's label in place of its id: `push Pause menu`.
std::string describeEffect(const Game& game, const Transition& transition);

/// A loop or group as a sentence names it: its label in quotes, or else its id.
std::string nameInMessage(const Owner& owner);

/// `loop meadow`, `group stages, transition 2 (died)`, `the game`. People count transitions from 1.
std::string describe(const Game& game, const Place& place);

/// `error: loop meadow: … [unknown-loop]`.
std::string describe(const Game& game, const GameFinding& finding);

}  // namespace loopgraph
