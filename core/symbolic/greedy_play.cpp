#include "core/symbolic/greedy_play.hpp"

namespace loopgraph::search {
namespace {

constexpr Effort effortToLookAround = 100'000;

/// From that state, through the nearest move that fires something new.
std::optional<StatePath> pathToNewFiring(StateGraph& graph, const SingleState& from,
                                         const std::vector<bool>& fired, PathKeeping paths, bool mayEndGame) {
    std::optional<std::pair<MoveId, bdd>> best;
    const auto findsFiring = [&](StackId node, const bdd& states) {
        graph.expand(node, states);
        for (const MoveId id : graph.nodes[node].outgoing) {
            const Move& move = graph.moves[id];
            if (!move.fires || move.fault || fired[move.rule]) continue;
            if (best || (!mayEndGame && graph.nodes[move.to].stack.empty())) continue;
            if (const bdd enabled = states & move.guard; !isEmpty(enabled)) best = {id, enabled};
        }
        return best.has_value();
    };
    SetSearch search(graph, {.follows = unlessItRelaunches, .paths = paths, .pausesAt = findsFiring});
    const std::optional<Interruption> cause = graph.budget.attempt(effortToLookAround, [&] {
        search.add(from.node, graph.setOf(from));
        search.run();
    });
    if (cause && cause != Interruption::Effort) throw Interruption(*cause);
    if (!best) return std::nullopt;
    StatePath path = search.pathOf({graph.moves[best->first].from, from.values.nearestIn(best->second)});
    path.add(graph, best->first);
    return path;
}

}  // namespace

void extendGreedily(StateGraph& graph, StatePath& path, std::vector<bool>& fired) {
    while (true) {
        std::optional<StatePath> more =
            pathToNewFiring(graph, path.states.back(), fired, PathKeeping::Shortest, false);
        for (const bool mayEndGame : {false, true}) {
            if (!more) more = pathToNewFiring(graph, path.states.back(), fired, PathKeeping::Any, mayEndGame);
        }
        if (!more) return;
        path.add(*more);
        markFired(graph, *more, fired);
    }
}

std::vector<StatePath> playGreedily(StateGraph& graph, std::vector<bool>& fired) {
    std::vector<StatePath> plays;
    for (std::optional<Interruption> cause; !cause;) {
        StatePath path{{graph.firstState()}, {}};
        cause = graph.budget.attempt(anyEffort, [&] { extendGreedily(graph, path, fired); });
        if (path.moves.empty()) break;
        plays.push_back(std::move(path));
    }
    return plays;
}

void markFired(const StateGraph& graph, const StatePath& path, std::vector<bool>& fired) {
    for (const MoveId id : path.moves) {
        if (graph.moves[id].fires) fired[graph.moves[id].rule] = true;
    }
}

}  // namespace loopgraph::search
