#include "core/check/diagnosis.hpp"

namespace loopgraph {

using namespace search;

Reachability reach(const Game& game, std::string_view expression, const CheckOptions& options) {
    Game withoutRules = game;
    withoutRules.rules.clear();
    const std::shared_ptr<const Program> program = compileWithQuery(std::move(withoutRules), expression);
    const ExpressionNodeId query = program->gameRules.back().expression;
    Reachability result;
    try {
        Budget budget(options);
        std::optional<Exploration> exploration;
        std::optional<GoalPart> met;
        const auto meetsQuery = [&](StackId node, const bdd& states) {
            const bdd found = met ? bddfalse : exploration->graph.whereQueryHolds(node, states, query);
            if (!isEmpty(found)) met = {node, found};
            return met.has_value();
        };
        exploration.emplace(*program, budget, meetsQuery, [] { return 0; });
        Goal goal;
        exploration->solve([&] {
            goal.clear();
            if (met) goal.push_back(*met);
            for (const auto& [node, states] : met ? StateSet() : exploration->states())
                goal.push_back({node, exploration->graph.whereQueryHolds(node, states, query)});
            if (exploration->reaches(goal)) {
                result.isReachable = true;
            } else if (exploration->isClosed()) {
                result.isReachable = false;
            }
            return result.isReachable.has_value();
        });
        if (!result.isReachable.value_or(false)) return result;
        budget.allowShares(1, 1);
        const Playthrough play(exploration->graph, exploration->pathTo(goal));
        result.path = play.firedPlaces();
        if (const auto file = playFileFor(*program, play, Expectations::Without, budget))
            result.play = file->text;
    } catch (const Interruption&) {
        return result;
    }
    return result;
}

}  // namespace loopgraph
