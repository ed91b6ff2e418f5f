#include "core/check/cover.hpp"

#include "core/check/summary.hpp"
#include "core/check/witness.hpp"

namespace loopgraph {
namespace {

using namespace search;

/// How well a move suits a play that has more to do, best first.
enum class Fitness : std::uint8_t { GoesOn, EndsTheGame, Halts, Useless };

// How many more states to look at for a better move than the best so far; and for any move at all, before
// starting a new play instead.
constexpr StateId patience = 20'000;
constexpr StateId reach = 200'000;

/// Walks on to the nearest transition that has not fired, and starts afresh when there is none.
class Tour {
public:
    Tour(const Program& program, Budget& budget)
        : program_(program), budget_(budget), fired_(program.rules.size()) {}

    std::vector<Walk> walks;
    std::string shortfall;

    /// It can be called again, to go on after OutOfReach.
    void visitAll(const Dependencies& dependencies) {
        std::vector<bool> isSettled(fired_.size());
        visit(dependencies.core(), isSettled);
        for (TransitionId rule = 0; rule < fired_.size(); ++rule) {
            if (!fired_[rule] && !isSettled[rule]) visit(dependencies.coreWith(rule), isSettled);
        }
    }

private:
    void visit(Slice slice, std::vector<bool>& isSettled) {
        StateSpace space(program_, std::move(slice), budget_);
        left_ = 0;
        for (TransitionId rule = 0; rule < fired_.size(); ++rule) {
            if (!space.slice.rules[rule] || isSettled[rule]) continue;
            isSettled[rule] = true;
            left_ += fired_[rule] ? 0 : 1;
        }
        while (left_ > 0) {
            if (!walks.empty() && !walks.back().hasEnded() && extend(space, walks.back())) continue;
            Walk fresh(space.mover);
            if (!extend(space, fresh)) return;
            walks.push_back(std::move(fresh));
        }
    }

    Fitness fitnessOf(const Slice& slice, const Move& move, const State& after) const {
        const auto isNew = [&](TransitionId rule) {
            return rule != none && slice.rules[rule] && !fired_[rule];
        };
        if (!isNew(move.rule) && !isNew(move.condition)) return Fitness::Useless;
        return move.fault ? Fitness::Halts : after.stack.empty() ? Fitness::EndsTheGame : Fitness::GoesOn;
    }

    bool extend(StateSpace& space, Walk& walk) {
        const bool isFresh = walk.steps().empty();
        Fitness best = Fitness::Useless;
        StateId from = 0;
        BreadthFirstSearch search(space, walk.state(),
                                  [&](StateId state, const Move& move, const State& after) {
                                      const Fitness fitness = fitnessOf(space.slice, move, after);
                                      // A play that halts fails as a test, so it is kept apart from those
                                      // that pass.
                                      if (fitness >= best || (fitness == Fitness::Halts && !isFresh)) return;
                                      best = fitness;
                                      from = state;
                                  });
        try {
            for (StateId state = 0; best != Fitness::GoesOn && !search.isDone();
                 state = search.expandNext()) {
                if (best == Fitness::Useless ? !isFresh && state > reach : state > from + patience) break;
            }
        } catch (const Interruption& cause) {
            if (cause != Interruption::Cancelled) shortfall = describeShortfall(space, search.graph(), cause);
            throw;
        }
        if (best == Fitness::Useless) {
            if (isFresh && search.sampled() != none) shortfall = describeSampling(program_, search.sampled());
            return false;
        }
        const std::size_t known = walk.steps().size();
        walk.follow(space.mover, search.graph(), from);
        walk.take(space.mover, [&](const Move& move, const State& after) {
            return fitnessOf(space.slice, move, after) == best;
        });
        for (const Walk::Step& step : std::span(walk.steps()).subspan(known)) {
            left_ -= noteFired(space.slice, step.move, fired_);
        }
        return true;
    }

    const Program& program_;
    Budget& budget_;
    std::vector<bool> fired_;
    std::size_t left_ = 0;  // Of the rules that the slice at hand is the first to cover.
};

}  // namespace

Coverage cover(const Game& game, const CheckOptions& options) {
    Budget budget(options);
    const std::shared_ptr<const Program> program = compile(game);
    Tour tour(*program, budget);
    Coverage coverage;
    const auto untilInterrupted = [&](double share, auto&& work) {
        try {
            budget.allowUntil(share);
            work();
        } catch (const Interruption&) {
            if (tour.shortfall.empty()) tour.shortfall = "The search was stopped short.";
        }
    };
    untilInterrupted(0.8, [&] {
        withDependencies(*program, budget,
                         [&](const Dependencies& dependencies) { tour.visitAll(dependencies); });
    });
    std::vector<bool> fired(program->rules.size());
    untilInterrupted(1, [&] {
        for (const Walk& walk : tour.walks) {
            const auto file = playFileFor(program, walk, Expectations::With, budget);
            if (!file) {
                tour.shortfall = "A play needs a longer wait, or a stranger text, than a play file can hold.";
                continue;
            }
            coverage.plays.push_back({file->text, file->halts});
            for (const TransitionId rule : rulesFiredBy(walk)) fired[rule] = true;
        }
    });
    for (TransitionId rule = 0; rule < fired.size(); ++rule) {
        if (!fired[rule]) coverage.unfired.push_back(program->places[rule]);
    }
    if (!coverage.unfired.empty()) coverage.shortfall = tour.shortfall;
    return coverage;
}

}  // namespace loopgraph
