#include <algorithm>

#include "core/check/summary.hpp"
#include "core/symbolic/greedy_play.hpp"

namespace loopgraph {
namespace {

using namespace search;

/// Plays greedily from the start for as long as that fires more, and then searches for what is left.
class CoverSearch {
public:
    CoverSearch(const Program& program, Budget& budget)
        : exploration_(program, budget), canFire_(program.rules.size()) {}

    Coverage run() {
        Budget& budget = graph_.budget;
        budget.allowShares(0.5, 0.5);
        budget.attempt(anyEffort, [&] { paths_ = playGreedily(graph_, canFire_); });
        Coverage coverage;
        std::optional<Interruption> cause;
        if (std::ranges::count(canFire_, false) > 0) {
            exploration_.solve([&] {
                cause = budget.attempt(anyEffort, [&] { addPlaysForTheRest(); });
                if (!cause && !exploration_.isClosed()) cause = exploration_.interruption;
                return !cause;
            });
        }
        budget.allowShares(1, 1);
        std::vector<bool> written(canFire_.size());
        cause = std::max(cause, budget.attempt(anyEffort, [&] { writePlays(coverage, written); }));
        for (TransitionId rule = 0; rule < written.size(); ++rule) {
            if (!written[rule]) coverage.unfired.push_back(graph_.program.places[rule]);
        }
        if (written != canFire_)
            coverage.whyIncomplete = "A play needs a length, a wait or a text that no play file can hold.";
        if (cause && !coverage.unfired.empty())
            coverage.whyIncomplete = describeInterruption(exploration_, *cause);
        return coverage;
    }

private:
    void addPlaysForTheRest() {
        // A play that halts fails as a test, so those come last.
        std::map<std::pair<bool, TransitionId>, Goal> goals;
        for (MoveId id = 0; id < graph_.moves.size(); ++id) {
            const Move& move = graph_.moves[id];
            if (move.fires && move.half == none)
                goals[{move.fault.has_value(), move.rule}].push_back({move.from, move.guard, id});
        }
        for (const auto& [firing, goal] : goals) {
            if (canFire_[firing.second] || !exploration_.reaches(goal)) continue;
            // What a play without a file would go on to fire must be left to the others.
            StatePath path = exploration_.pathTo(goal);
            const bool hasFile = fileFor(path).has_value();
            canFire_[firing.second] = true;
            if (!hasFile) continue;
            markFired(graph_, path, canFire_);
            const bool halts = path.states.size() == path.moves.size();
            paths_.push_back(std::move(path));
            if (!halts) extendGreedily(graph_, paths_.back(), canFire_);
        }
    }

    std::optional<GeneratedPlay> fileFor(const StatePath& path) {
        std::optional<GeneratedPlay> file;
        const std::optional<Interruption> cause = graph_.budget.attempt(anyEffort, [&] {
            file = playFileFor(graph_.program, Playthrough(graph_, path), Expectations::With, graph_.budget);
        });
        if (cause) graph_.budget.tick();  // Throws again, unless the play was just too long.
        return file;
    }

    void writePlays(Coverage& coverage, std::vector<bool>& written) {
        for (const StatePath& path : paths_) {
            const std::optional<GeneratedPlay> file = fileFor(path);
            if (!file) continue;
            coverage.plays.push_back(*file);
            markFired(graph_, path, written);
        }
    }

    Exploration exploration_;
    StateGraph& graph_ = exploration_.graph;
    std::vector<bool> canFire_;  // By transition: some play fires it, though no file may hold that play.
    std::vector<StatePath> paths_;
};

}  // namespace

Coverage cover(const Game& game, const CheckOptions& options) {
    const std::shared_ptr<const Program> program = compile(game);
    try {
        Budget budget(options);
        return CoverSearch(*program, budget).run();
    } catch (const Interruption&) {
        return {{}, program->places, "The search was stopped short."};
    }
}

}  // namespace loopgraph
