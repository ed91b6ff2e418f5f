#include "core/check/exploration.hpp"

#include "core/check/trap_analysis.hpp"

namespace loopgraph::search {
namespace {

// A leak multiplies the states by all the stacks that it builds. The search goes on for a moment, in which
// it gets through most games, and then leaves the rest until the leak is mended.
constexpr std::size_t movesAfterALeak = 100'000;
constexpr std::size_t mostLeaks = 16;

}  // namespace

Exploration::Exploration(StateSpace& space)
    : fired(space.program.rules.size()),
      reached(space.program.loops.size()),
      rested(space.program.loops.size()),
      space_(space),
      search_(space, space.mover.firstState(),
              [this](StateId from, const Move& move, const State& after) { note(from, move, after); }),
      leakFinder_(space.mover, search_.graph()) {
    try {
        explore();
    } catch (const Interruption& cause) {
        if (cause == Interruption::Cancelled) throw;
        interruption = cause;
    }
    graph().close();
}

void Exploration::explore() {
    std::size_t lastEdge = ~std::size_t{0};
    while (!search_.isDone() && graph().edgeCount() < lastEdge && leaks().size() < mostLeaks) {
        const StateId state = search_.expandNext();
        const StackFrame& top = graph().top(state);
        reached[top.loop] = 1;
        if (top.waiting == StackFrame::Pending::Nothing) rested[top.loop] = 1;
        leakFinder_.inspect(state);
        if (!leaks().empty()) lastEdge = std::min(lastEdge, graph().edgeCount() + movesAfterALeak);
    }
}

void Exploration::note(StateId from, const Move& move, const State& after) {
    noteFired(space_.slice, move, fired);
    const LoopId top = graph().top(from).loop;
    if (move.event && move.event->kind == Event::Kind::Resume) results.emplace(top, move.event->symbol);
    if (const auto mishap = mishapIn(top, move, after)) mishaps.try_emplace(*mishap, from);
}

std::optional<Exploration::FaultyMove> Exploration::mishapIn(LoopId top, const Move& move,
                                                             const State& after) const {
    if (move.fault)
        return FaultyMove{move.fault->code, move.fault->code == Code::StackOverflow ? move.faulty : top};
    // The state in which the condition holds is a trap all by itself.
    if (after.stack.empty() && move.condition != none && !isHaven(space_.program, top) &&
        space_.program.loops[top].kind != LoopKind::GameOver) {
        return FaultyMove{Code::DeadEnd, top};
    }
    return std::nullopt;
}

std::size_t noteFired(const Slice& slice, const Move& move, std::vector<bool>& fired) {
    std::size_t count = 0;
    for (const TransitionId rule : {move.rule, move.condition}) {
        if (rule == none || fired[rule] || !slice.rules[rule]) continue;
        fired[rule] = true;
        ++count;
    }
    return count;
}

}  // namespace loopgraph::search
