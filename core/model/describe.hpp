#pragma once

#include <string>

#include "core/model/finding.hpp"

// Parts of a game in words, the same on the canvas, on cards and in messages.

namespace loopgraph {

/// `Enter`, `any key`, `died`, `“go north”`, `after 3 s`.
std::string describe(const Trigger& trigger);

/// The rule as an arrow shows it: `died [lives > 1] / lives -= 1`. The verb and `label` are left out.
std::string describeRule(const Transition& transition);

/// `to Cave`: the signal that an import gives to an edge that has no label.
std::string signalLeadingTo(std::string_view targetName);

/// Whether the rule is just such a signal, so that an arrow to `target` says as much without it.
bool onlyNamesItsTarget(const Transition& transition, const Owner& target);

/// `push paused`, `exit “yes”`.
std::string describeEffect(const Transition& transition);

/// `loop meadow`, `group stages, transition 2 (died)`, `the game`. People count transitions from 1.
std::string describe(const Game& game, const Place& place);

/// `error: loop meadow: … [unknown-loop]`.
std::string describe(const Game& game, const Finding& finding);

}  // namespace loopgraph
