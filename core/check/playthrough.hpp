#pragma once

#include <stdexcept>

#include "core/check/state_graph.hpp"

namespace loopgraph::search {

struct PlayedMove : Move {
    StackFrame top;       ///< Before the move.
    std::size_t depth;    ///< Of the stack, before the move.
    bool isTimerRunning;  ///< After the move, the top loop has a timer that is not spent.
};

/// A play from the start, as a list of moves. Unlike a search, it knows the value of every variable.
struct Playthrough {
    using MoveFilter = std::function<bool(const Move& move, const State& after)>;

    explicit Playthrough(StateSpace& space) : state(space.firstState()) {}
    /// A shortest one to that state of a search that began at the start.
    Playthrough(StateGraph& graph, StateId to) : Playthrough(graph.space) { follow(graph, to); }

    bool hasEnded() const { return state.stack.empty() || (!moves.empty() && moves.back().fault); }

    std::vector<TransitionId> firedRules() const {
        std::vector<TransitionId> rules;
        for (const Move& move : moves) rules.insert(rules.end(), {move.rule, move.condition});
        std::erase(rules, none);
        return rules;
    }

    /// Continues to that state of a search that began in the current state.
    void follow(StateGraph& graph, StateId to) {
        for (const StateId next : graph.pathTo(to)) {
            if (!take(graph.space,
                      [&](const Move& m, const State& s) { return !m.fault && graph.is(next, s); }))
                throw std::logic_error("The search has made a move that no play can make.");
        }
    }

    /// Of the wanted moves, makes the one with the fewest writes by scripts. Returns whether there was one.
    /// With `like`, only moves that have its event are tried.
    bool take(StateSpace& space, const MoveFilter& isWanted, const Move* like = nullptr) {
        std::optional<Move> best;
        State next;
        for (const Stimulus& stimulus : space.stimuliAt(state)) {
            if (like && like->event != stimulus.event) continue;
            space.forEachMove(state, stimulus, [&](const Move& move, const State& after) {
                if ((best && best->writes.size() <= move.writes.size()) || !isWanted(move, after)) return;
                best = move;
                next = after;
            });
            if (best && best->writes.empty()) break;
        }
        if (!best) return false;
        const bool isTimerRunning = !next.stack.empty() && space.hasTimer(next);
        moves.push_back({std::move(*best), state.stack.back(), state.stack.size(), isTimerRunning});
        state = std::move(next);
        return true;
    }

    std::vector<PlayedMove> moves;
    State state;
};

/// With them, a play file states the stack and the variables wherever they change.
enum class Expectations : bool { Without, With };

/// A play file that makes those moves, which has been run to confirm that it does. Returns nothing if no file
/// can: for a timer of years, or a text that no expression can spell.
std::optional<GeneratedPlay> playFileFor(const Program& program, const Playthrough& play,
                                         Expectations expectations, Budget& budget);

}  // namespace loopgraph::search
