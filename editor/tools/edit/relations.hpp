#pragma once

#include <vector>

#include "core/model/game_index.hpp"
#include "editor/tools/edit/edit.hpp"

// Queries about how the parts of a game relate. They work on drafts, and ignore every `if`.

namespace loopgraph {

/// The transitions that apply to a loop or group, in their order of priority: its own, then the inherited.
std::vector<Place> transitionsAt(const Game& game, const GroupTree& groups, const Place& owner);

/// The transitions that can never fire there, because earlier ones that always fit take all their triggers.
Selection hiddenByPriority(const Game& game, const Place& owner);

/// The loops that can resume when that `exit` or `unwind` fires.
Selection returnTargets(const Game& game, const Place& transition);

/// The loops that can lie paused beneath any of those loops or groups, at any depth.
Selection loopsBeneath(const Game& game, const Selection& owners);

/// Whether a script or a C++ body runs in the loop, or in any loop of the group.
bool runsCode(const Game& game, const Place& owner);

/// The loops whose variables the transition's `with` sets.
Selection loopsStartedBy(const Game& game, const Place& transition);

/// The arrows that point at the loop.
std::vector<Place> arrowsInto(const Game& game, const Place& loop);

/// Those arrows, then the exits that can return to the loop.
std::vector<Place> transitionsInto(const Game& game, const Place& loop);

/// Where a loop, group or transition of one version of a game is in another, going by ids.
std::optional<Place> counterpart(const Game& from, const Place& place, const Game& to);

/// Whether two versions differ at most in how they are drawn on the canvas.
bool playAlike(const Game& a, const Game& b);

/// Whether `*` stands for any other in a trigger of that kind. In a signal or a choice it is just a name.
inline bool hasWildcard(TriggerKind kind) {
    return kind == TriggerKind::Key || kind == TriggerKind::Command || kind == TriggerKind::Resume;
}

}  // namespace loopgraph
