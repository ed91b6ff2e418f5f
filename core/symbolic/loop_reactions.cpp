#include "core/symbolic/loop_reactions.hpp"

#include <algorithm>

#include "core/model/keys.hpp"

namespace loopgraph::search {

LoopReactions::LoopReactions(const Program& program, LoopId loop) {
    for (const TransitionId rule : program.rulesOf(loop)) {
        if (program.transition(rule).on.empty()) conditions.push_back(rule);
    }
    std::vector<Event> triggers;  // In the order in which they first appear.
    program.forEachListener(loop, [&](const Listener& listener) {
        const Event& trigger = listener.trigger;
        if (!listeners_.contains(trigger)) {
            const auto earlierWildcards = rulesFor(trigger);
            listeners_[trigger].assign(earlierWildcards.begin(), earlierWildcards.end());
            triggers.push_back(trigger);
        }
        const Event first{trigger.kind, trigger.symbol == Event::any ? 0 : trigger.symbol};
        for (auto at = listeners_.lower_bound(first); at != listeners_.end() && trigger.matches(at->first);
             ++at)
            at->second.push_back(listener.rule);
    });
    for (Event event : triggers) {
        if (event.kind >= EventKind::Start) continue;
        if (!inputs.empty() && std::ranges::equal(rulesFor(inputs.back()), rulesFor(event))) continue;
        if (event == Event{EventKind::Key, Event::any}) {
            for (event.symbol = 0; listeners_.contains(event);) ++event.symbol;
            if (event.symbol == keyNames().size()) continue;
        }
        inputs.push_back(event);
    }
}

std::span<const TransitionId> LoopReactions::rulesFor(const Event& event) const {
    auto found = listeners_.find(event);
    if (found == listeners_.end()) found = listeners_.find({event.kind, Event::any});
    return found == listeners_.end() ? std::span<const TransitionId>() : found->second;
}

bool LoopReactions::heeds(EventKind kind) const {
    const auto first = listeners_.lower_bound({kind, 0});
    return !conditions.empty() || (first != listeners_.end() && first->first.kind == kind);
}

}  // namespace loopgraph::search
