#include "core/check/exploration.hpp"

namespace loopgraph::search {
namespace {

// A leak multiplies the states by all the stacks that it builds. The search continues for a moment, which is
// enough to finish most games, and then leaves the rest until the leak is fixed.
constexpr std::size_t edgesAfterALeak = 100'000;
constexpr std::size_t mostLeaks = 16;
// Looking for leaks may try this many moves, and one more for every four edges.
constexpr std::size_t movesForLeaks = 100'000;

}  // namespace

Exploration::Exploration(StateSpace& space)
    : program(space.program),
      graph(space, space.firstState(), std::bind_front(&Exploration::observe, this)),
      fired(program.rules.size()),
      reached(program.loops.size()),
      reachedIn(program.scopes.size()),
      rested(program.loops.size()) {
    interruption = withinBudget([this] { explore(); });
    graph.close();
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        for (std::uint32_t scope = loop; reached[loop] && scope != none; scope = program.scopes[scope].outer)
            reachedIn[scope].push_back(loop);
    }
}

void Exploration::explore() {
    std::size_t lastEdge = ~std::size_t{0};
    std::size_t spentOnLeaks = 0;
    while (!graph.isDone() && graph.edgeCount() < lastEdge && leaks.size() < mostLeaks) {
        const StateId state = graph.expandNext();
        const StackNode& stack = graph.stack(state);
        reached[stack.top.loop] = 1;
        if (stack.top.waiting == StackFrame::Pending::Nothing) rested[stack.top.loop] = 1;
        if (!stack.repeatsTop || spentOnLeaks >= movesForLeaks + graph.edgeCount() / 4) continue;
        const std::size_t before = graph.space.movesTried;
        addLeakAt(graph, state, leaks);
        spentOnLeaks += graph.space.movesTried - before;
        if (!leaks.empty()) lastEdge = std::min(lastEdge, graph.edgeCount() + edgesAfterALeak);
    }
}

void Exploration::observe(StateId from, const Move& move, const State& after) {
    markFired(graph.space.slice, move, fired);
    if (move.event && move.event->kind == EventKind::Resume)
        results.emplace(graph.top(from).loop, move.event->symbol);
    if (const auto faulty = faultOf(from, move, after)) faultyMoves.try_emplace(*faulty, from);
}

std::optional<FaultyMove> Exploration::faultOf(StateId from, const Move& move, const State& after) const {
    const LoopId top = graph.top(from).loop;
    if (move.fault)
        return FaultyMove{move.fault->code, move.fault->code == Code::StackOverflow ? move.faulty : top};
    // If a condition ends the game, the state in which it holds is a trap by itself.
    if (!after.stack.empty() || move.condition == none) return std::nullopt;
    if (mayStayIn(program, top) || program.loops[top].kind == LoopKind::GameOver) return std::nullopt;
    return FaultyMove{Code::DeadEnd, top};
}

bool mayStayIn(const Program& program, LoopId loop) {
    const LoopKind kind = program.loops[loop].kind;
    return loop == program.start || kind == LoopKind::Title || kind == LoopKind::Ending ||
           program.game.loops[loop].home;
}

std::size_t markFired(const Slice& slice, const Move& move, std::vector<bool>& fired) {
    std::size_t count = 0;
    for (const TransitionId rule : {move.rule, move.condition}) {
        if (rule == none || fired[rule] || !slice.rules[rule]) continue;
        fired[rule] = true;
        ++count;
    }
    return count;
}

}  // namespace loopgraph::search
