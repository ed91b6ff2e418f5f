#pragma once

#include "core/check/graph.hpp"

namespace loopgraph::search {

/// A play from the start, as a list of moves. Unlike a search it knows the value of every variable.
class Walk {
public:
    struct Step {
        Move move;
        StackFrame top;  ///< Before the move.
        std::uint32_t depth;
        bool timerRuns;  ///< After the move, the top loop has a timer that is not spent.
    };
    using Wanted = std::function<bool(const Move& move, const State& after)>;

    explicit Walk(SuccessorGenerator& mover) : state_(mover.firstState()) {}
    /// A shortest one to that state of a search that began at the start.
    Walk(SuccessorGenerator& mover, StateGraph& graph, StateId to) : Walk(mover) { follow(mover, graph, to); }

    const std::vector<Step>& steps() const { return steps_; }
    const State& state() const { return state_; }
    bool hasEnded() const { return state_.stack.empty() || (!steps_.empty() && steps_.back().move.fault); }

    /// Goes on to that state of a search that began where the walk is now.
    void follow(SuccessorGenerator& mover, StateGraph& graph, StateId to);
    /// Of the moves that are wanted, makes the one that asks least of scripts. Says whether there was one.
    bool take(SuccessorGenerator& mover, const Wanted& wanted);
    /// Makes a move with the same event, which fires the same transitions or overflows the stack.
    bool repeat(SuccessorGenerator& mover, const Move& earlier);

private:
    bool takeAmong(SuccessorGenerator& mover, std::span<const Stimulus> prompts, const Wanted& wanted);

    std::vector<Step> steps_;
    State state_;
};

/// Those that its moves fire, in order.
std::vector<TransitionId> rulesFiredBy(const Walk& walk);

}  // namespace loopgraph::search
