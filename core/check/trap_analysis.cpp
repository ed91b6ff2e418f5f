#include "core/check/trap_analysis.hpp"

#include <numeric>
#include <utility>

namespace loopgraph::search {
namespace {

enum class Reach : std::uint8_t { No, Yes, Blocked };
using ReachMarks = std::vector<Reach>;

bool anyUnmarked(const ReachMarks& marks) {
    return std::ranges::find(marks, Reach::No) != marks.end();
}

/// Marks the root and every unmarked state that can be reached from it by `next(StateId)`, which is called
/// once for each of them.
void flood(StateId root, ReachMarks& marks, Budget& budget, auto&& next) {
    marks[root] = Reach::Yes;
    for (std::vector<StateId> open{root}; !open.empty();) {
        budget.tick();
        const StateId state = open.back();
        open.pop_back();
        for (const StateId other : next(state)) {
            if (std::exchange(marks[other], Reach::Yes) == Reach::No) open.push_back(other);
        }
    }
}

/// The reversed edges between the states that are marked No.
class Predecessors {
public:
    Predecessors(const StateGraph& graph, const ReachMarks& marks) : first_(graph.size() + 1) {
        const auto forEachEdge = [&](auto&& visit) {
            for (StateId from = 0; from < graph.expanded(); ++from) {
                graph.space.budget.tick();
                if (marks[from] != Reach::No) continue;
                for (const StateId to : graph.successors(from)) {
                    if (marks[to] == Reach::No) visit(from, to);
                }
            }
        };
        forEachEdge([&](StateId /*from*/, StateId to) { ++first_[to]; });
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        sources_.extend(first_.back());
        forEachEdge([&](StateId from, StateId to) { sources_[--first_[to]] = from; });
    }

    std::span<const StateId> operator()(StateId state) const {
        return {sources_.data() + first_[state], sources_.data() + first_[state + 1]};
    }

private:
    std::vector<std::uint32_t> first_;
    GrowableArray<StateId> sources_;
};

/// Marks each state with `markOf(StateId)`, and then with Yes all that reach a Yes without passing a Blocked.
ReachMarks statesLeadingTo(const StateGraph& graph, auto&& markOf) {
    Budget& budget = graph.space.budget;
    ReachMarks marks(graph.size());
    for (StateId state = 0; state < graph.size(); ++state) {
        budget.tick();
        marks[state] = markOf(state);
    }
    const auto leadsToYes = [&](StateId state) {
        if (marks[state] != Reach::No) return false;
        budget.tick();
        return std::ranges::any_of(graph.successors(state),
                                   [&](StateId to) { return marks[to] == Reach::Yes; });
    };
    // A few sweeps in both directions usually settle it, which saves the memory for reversing the edges.
    for (int sweep = 0; sweep < 4; ++sweep) {
        bool changed = false;
        for (StateId i = 0; i < graph.size(); ++i) {
            const StateId state = sweep % 2 == 0 ? graph.size() - 1 - i : i;
            if (!leadsToYes(state)) continue;
            marks[state] = Reach::Yes;
            changed = true;
        }
        if (!changed || !anyUnmarked(marks)) return marks;
    }
    const Predecessors predecessors(graph, marks);
    for (StateId state = 0; state < graph.size(); ++state) {
        if (leadsToYes(state)) flood(state, marks, budget, predecessors);
    }
    return marks;
}

/// One state of each trap among the unmarked states, which lead only to each other.
///
/// Each backward flood starts from a state that leads to no earlier start. If it leads to no later start
/// either, then it leads only to states that lead back to it.
std::vector<StateId> oneOfEachTrap(const StateGraph& graph, const ReachMarks& canEscape) {
    const Predecessors predecessors(graph, canEscape);
    ReachMarks marks = canEscape;
    const auto startsFlood = [&](StateId state) {
        const bool isUnmarked = marks[state] == Reach::No;
        if (isUnmarked) flood(state, marks, graph.space.budget, predecessors);
        return isUnmarked;
    };
    std::vector<StateId> starts;
    for (StateId state = 0; state < graph.size(); ++state) {
        if (startsFlood(state)) starts.push_back(state);
    }
    marks = canEscape;
    std::vector<StateId> trapped;
    std::copy_if(starts.rbegin(), starts.rend(), std::back_inserter(trapped), startsFlood);
    return {trapped.rbegin(), trapped.rend()};
}

}  // namespace

Traps findTraps(const StateGraph& graph) {
    std::vector<Reach> byLoop;
    for (LoopId loop = 0; loop < graph.space.program.loops.size(); ++loop)
        byLoop.push_back(mayStayIn(graph.space.program, loop) ? Reach::Yes : Reach::No);
    ReachMarks canEscape = statesLeadingTo(graph, [&](StateId state) {
        const MoveFlags flags = graph.flags(state);
        return flags.escapes || flags.incomplete ? Reach::Yes : byLoop[graph.top(state).loop];
    });
    Traps traps;
    if (!anyUnmarked(canEscape)) return traps;
    for (const Reach mark : canEscape) traps.isDoomed.push_back(mark == Reach::No);
    std::set<LoopId> seenLoops;
    for (const StateId trapped : oneOfEachTrap(graph, canEscape)) {
        std::map<LoopId, StateId> nearest;
        flood(trapped, canEscape, graph.space.budget, [&](StateId state) {
            StateId& entry = nearest.try_emplace(graph.top(state).loop, state).first->second;
            entry = std::min(entry, state);
            return graph.successors(state);
        });
        // Many traps differ only in their variables, and add no finding.
        bool hasNewLoop = false;
        std::vector<StateId> entries;
        for (const auto& [loop, state] : nearest) {
            hasNewLoop |= seenLoops.insert(loop).second;
            entries.push_back(state);
        }
        std::ranges::sort(entries);
        if (hasNewLoop) traps.entries.push_back(std::move(entries));
    }
    return traps;
}

std::vector<Winnability> findWinnability(const StateGraph& graph) {
    const std::vector<CompiledLoop>& loops = graph.space.program.loops;
    if (std::ranges::count(loops, LoopKind::Ending, &CompiledLoop::kind) == 0) return {};
    const auto hasOnTop = [&](StateId state, LoopKind kind) {
        return loops[graph.top(state).loop].kind == kind;
    };
    const auto leadingInPlayTo = [&](auto&& isGoal) {
        return statesLeadingTo(graph, [&](StateId state) {
            if (hasOnTop(state, LoopKind::Title) || hasOnTop(state, LoopKind::GameOver))
                return Reach::Blocked;
            return isGoal(state) ? Reach::Yes : Reach::No;
        });
    };
    const auto isWon = [&](StateId state) { return hasOnTop(state, LoopKind::Ending); };
    const ReachMarks mayWin =
        leadingInPlayTo([&](StateId id) { return isWon(id) || graph.flags(id).incomplete; });
    if (!anyUnmarked(mayWin)) return {};
    const ReachMarks canWin = leadingInPlayTo(isWon);
    const ReachMarks canPlayOn = leadingInPlayTo([&](StateId state) {
        return hasOnTop(state, LoopKind::Stage) && graph.top(state).waiting == StackFrame::Pending::Nothing;
    });
    std::vector<Winnability> result(graph.size(), Winnability::Other);
    for (StateId state = 0; state < graph.size(); ++state) {
        graph.space.budget.tick();
        if (canWin[state] == Reach::Yes && !isWon(state)) result[state] = Winnability::Winnable;
        if (mayWin[state] == Reach::No && canPlayOn[state] == Reach::Yes)
            result[state] = Winnability::SoftLocked;
    }
    return result;
}

}  // namespace loopgraph::search
