#include "core/check/findings.hpp"

namespace loopgraph {
namespace {

using namespace search;

/// How well a move suits a play that should go on to fire more transitions, best first.
enum class MoveRank : std::uint8_t { Continues, EndsTheGame, Halts, FiresNothingNew };

// How many more states to search for a better move than the best so far, and how many to search for any
// useful move before starting a new play instead.
constexpr StateId statesForABetterMove = 20'000;
constexpr StateId statesForAnyMove = 200'000;

/// Extends a play to the nearest transition that has not fired, and starts a new play when there is none.
struct CoverSearch {
    const Program& program;
    Budget& budget;
    std::vector<bool> fired = std::vector<bool>(program.rules.size());
    std::vector<Playthrough> plays;
    std::string whyIncomplete;

    /// Can be called again, to continue after MissingNames.
    void coverAll(const Slicer& slicer) {
        std::vector<bool> isDecided(fired.size());
        coverSlice(slicer.core(), isDecided);
        for (TransitionId rule = 0; rule < fired.size(); ++rule) {
            if (!fired[rule] && !isDecided[rule]) coverSlice(slicer.coreWith(rule), isDecided);
        }
    }

    void coverSlice(Slice slice, std::vector<bool>& isDecided) {
        StateSpace space(program, std::move(slice), budget);
        std::size_t left = 0;
        for (TransitionId rule = 0; rule < fired.size(); ++rule) {
            if (!space.slice.rules[rule] || isDecided[rule]) continue;
            isDecided[rule] = true;
            left += fired[rule] ? 0 : 1;
        }
        while (left > 0) {
            if (!plays.empty() && !plays.back().hasEnded() && extend(space, plays.back(), left)) continue;
            Playthrough fresh(space);
            if (!extend(space, fresh, left)) return;
            plays.push_back(std::move(fresh));
        }
    }

    /// Returns whether the play now fires more. Those transitions are subtracted from `left`.
    bool extend(StateSpace& space, Playthrough& play, std::size_t& left) {
        const auto isNew = [&](TransitionId rule) {
            return rule != none && space.slice.rules[rule] && !fired[rule];
        };
        const auto rankOf = [&](const Move& move, const State& after) {
            if (!isNew(move.rule) && !isNew(move.condition)) return MoveRank::FiresNothingNew;
            return move.fault            ? MoveRank::Halts
                   : after.stack.empty() ? MoveRank::EndsTheGame
                                         : MoveRank::Continues;
        };
        const std::size_t oldMoves = play.moves.size();
        MoveRank best = MoveRank::FiresNothingNew;
        StateId from = 0;
        StateId lastState = oldMoves == 0 ? none : statesForAnyMove;
        StateGraph graph(space, play.state, [&](StateId state, const Move& move, const State& after) {
            const MoveRank rank = rankOf(move, after);
            // A play that halts fails as a test, so it is kept apart from those that pass.
            if (rank >= best || (rank == MoveRank::Halts && oldMoves > 0)) return;
            best = rank;
            from = state;
            lastState = state + statesForABetterMove;
        });
        const std::optional<Interruption> cause = withinBudget([&] {
            for (StateId state = 0; best != MoveRank::Continues && !graph.isDone() && state <= lastState;)
                state = graph.expandNext();
        });
        if (cause) {
            whyIncomplete = describeInterruption(graph, *cause);
            throw Interruption(*cause);
        }
        if (best == MoveRank::FiresNothingNew) {
            if (oldMoves == 0 && graph.sampled != none) whyIncomplete = describeSampling(graph);
            return false;
        }
        play.follow(graph, from);
        play.take(space, [&](const Move& move, const State& after) { return rankOf(move, after) == best; });
        for (const Move& move : std::span(play.moves).subspan(oldMoves))
            left -= markFired(space.slice, move, fired);
        return true;
    }
};

}  // namespace

Coverage cover(const Game& game, const CheckOptions& options) {
    Budget budget(options);
    const std::shared_ptr<const Program> program = compile(game);
    CoverSearch covering{*program, budget};
    const auto untilInterrupted = [&](double share, auto&& work) {
        try {
            budget.allowUntil(share);
            work();
        } catch (const Interruption&) {
            if (covering.whyIncomplete.empty()) covering.whyIncomplete = "The search was stopped short.";
        }
    };
    untilInterrupted(
        0.8, [&] { withSlicer(*program, budget, [&](const Slicer& slicer) { covering.coverAll(slicer); }); });
    Coverage coverage;
    std::vector<bool> fired(program->rules.size());
    untilInterrupted(1, [&] {
        for (const Playthrough& play : covering.plays) {
            if (const auto file = playFileFor(*program, play, Expectations::With, budget)) {
                coverage.plays.push_back(*file);
                for (const TransitionId rule : play.firedRules()) fired[rule] = true;
            } else {
                covering.whyIncomplete = "A play needs a wait or a text that no play file can hold.";
            }
        }
    });
    for (TransitionId rule = 0; rule < fired.size(); ++rule) {
        if (!fired[rule]) coverage.unfired.push_back(program->places[rule]);
    }
    if (!coverage.unfired.empty()) coverage.whyIncomplete = covering.whyIncomplete;
    return coverage;
}

}  // namespace loopgraph
