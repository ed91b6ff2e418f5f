#pragma once

#include <map>

#include "core/machine/program.hpp"

namespace loopgraph::search {

/// What a loop reacts to, including the transitions of its groups.
struct LoopReactions {
    LoopReactions(const Program& program, LoopId loop);

    /// The transitions that listen for the event, in their order.
    std::span<const TransitionId> rulesFor(const Event& event) const;
    /// Whether a `start` or a result that waits can make anything fire, at once or by a condition.
    bool heeds(EventKind kind) const;

    /// One key, command, choice or signal for each different list of transitions, in the order of those.
    std::vector<Event> inputs;
    std::vector<TransitionId> conditions;

private:
    std::map<Event, std::vector<TransitionId>> listeners_;  // By trigger: all that its event can fire.
};

}  // namespace loopgraph::search
