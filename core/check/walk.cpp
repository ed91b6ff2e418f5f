#include "core/check/walk.hpp"

#include <stdexcept>

namespace loopgraph::search {

void Walk::follow(SuccessorGenerator& mover, StateGraph& graph, StateId to) {
    for (const StateId next : graph.pathTo(to)) {
        if (!take(mover, [&](const Move& move, const State& after) {
                return !move.fault && graph.is(next, after);
            })) {
            throw std::logic_error("The search has made a move that no play can make.");
        }
    }
}

bool Walk::take(SuccessorGenerator& mover, const Wanted& wanted) {
    return takeAmong(mover, mover.promptsAt(state_), wanted);
}

bool Walk::repeat(SuccessorGenerator& mover, const Move& earlier) {
    std::vector<Stimulus> prompts = mover.promptsAt(state_);
    std::erase_if(prompts, [&](const Stimulus& prompt) { return prompt.event != earlier.event; });
    return takeAmong(mover, prompts, [&](const Move& move, const State& /*after*/) {
        return move.rule == earlier.rule && move.condition == earlier.condition &&
               (!move.fault || move.fault->code == Code::StackOverflow);
    });
}

bool Walk::takeAmong(SuccessorGenerator& mover, std::span<const Stimulus> prompts, const Wanted& wanted) {
    std::optional<Move> best;
    State next;
    for (const Stimulus& prompt : prompts) {
        mover.forEachMove(state_, prompt, [&](const Move& move, const State& after) {
            if ((best && best->writes.size() <= move.writes.size()) || !wanted(move, after)) return;
            best = move;
            next = after;
        });
        if (best && best->writes.empty()) break;
    }
    if (!best) return false;
    steps_.push_back({std::move(*best), state_.stack.back(), static_cast<std::uint32_t>(state_.stack.size()),
                      !next.stack.empty() && mover.hasTimer(next)});
    state_ = std::move(next);
    return true;
}

std::vector<TransitionId> rulesFiredBy(const Walk& walk) {
    std::vector<TransitionId> rules;
    for (const Walk::Step& step : walk.steps()) {
        for (const TransitionId rule : {step.move.rule, step.move.condition}) {
            if (rule != none) rules.push_back(rule);
        }
    }
    return rules;
}

}  // namespace loopgraph::search
