#include "core/check/trap_analysis.hpp"

#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace loopgraph::search {
namespace {

enum class Mark : std::uint8_t { No, Yes, Barred };
using Marks = std::vector<Mark>;

bool hasAny(const Marks& marks, Mark mark) {
    return std::ranges::find(marks, mark) != marks.end();
}

/// The edges between the states that are marked No, turned round.
class Backwards {
public:
    Backwards(const StateGraph& graph, const Marks& marks, Budget& budget)
        : budget_(budget), first_(graph.size() + 1) {
        const auto forEachEdge = [&](auto&& visit) {
            for (StateId from = 0; from < graph.expanded(); ++from) {
                budget.tick();
                if (marks[from] != Mark::No) continue;
                for (const StateId to : graph.successors(from)) {
                    if (marks[to] == Mark::No) visit(from, to);
                }
            }
        };
        forEachEdge([&](StateId /*from*/, StateId to) { ++first_[to]; });
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        sources_.extend(first_.back());
        forEachEdge([&](StateId from, StateId to) { sources_[--first_[to]] = from; });
    }

    /// Marks that state, and all that lead to it.
    void flood(StateId root, Marks& marks) {
        marks[root] = Mark::Yes;
        for (open_ = {root}; !open_.empty();) {
            budget_.tick();
            const StateId state = open_.back();
            open_.pop_back();
            for (std::uint32_t at = first_[state]; at < first_[state + 1]; ++at) {
                if (std::exchange(marks[sources_[at]], Mark::Yes) == Mark::No) open_.push_back(sources_[at]);
            }
        }
    }

private:
    Budget& budget_;
    std::vector<std::uint32_t> first_;
    GrowableArray<StateId> sources_;
    std::vector<StateId> open_;
};

/// Marks the states by `markOf(StateId)`, and then Yes all that lead to a Yes by way of no Barred.
template <class MarkOf>
Marks leadingTo(const StateGraph& graph, Budget& budget, MarkOf&& markOf) {
    Marks marks(graph.size());
    for (StateId state = 0; state < graph.size(); ++state) {
        budget.tick();
        marks[state] = markOf(state);
    }
    const auto isNext = [&](StateId state) {
        if (marks[state] != Mark::No) return false;
        budget.tick();
        for (const StateId to : graph.successors(state)) {
            if (marks[to] == Mark::Yes) return true;
        }
        return false;
    };
    // A few sweeps, down and up, mostly settle it, and spare the memory for turning all edges round.
    for (int sweep = 0; sweep < 4; ++sweep) {
        bool spread = false;
        for (StateId i = 0; i < graph.size(); ++i) {
            const StateId state = sweep % 2 == 0 ? graph.size() - 1 - i : i;
            if (!isNext(state)) continue;
            marks[state] = Mark::Yes;
            spread = true;
        }
        if (!spread || !hasAny(marks, Mark::No)) return marks;
    }
    Backwards backwards(graph, marks, budget);
    for (StateId state = 0; state < graph.size(); ++state) {
        if (isNext(state)) backwards.flood(state, marks);
    }
    return marks;
}

/// One state of each trap, among states that lead nowhere but to each other.
///
/// Each flood starts from a state that leads to no earlier start. So one that leads to no later start either
/// leads only to states that lead back to it.
std::vector<StateId> oneOfEachTrap(const StateGraph& graph, const Marks& free, Budget& budget) {
    Backwards backwards(graph, free, budget);
    Marks marks = free;
    const auto startsFlood = [&](StateId state) {
        const bool isDry = marks[state] == Mark::No;
        if (isDry) backwards.flood(state, marks);
        return isDry;
    };
    std::vector<StateId> starts;
    for (StateId state = 0; state < graph.size(); ++state) {
        if (startsFlood(state)) starts.push_back(state);
    }
    marks = free;
    std::vector<StateId> insides;
    std::copy_if(starts.rbegin(), starts.rend(), std::back_inserter(insides), startsFlood);
    std::ranges::reverse(insides);
    return insides;
}

/// Marks the states of the trap, and gives the nearest one for each loop.
std::vector<StateId> entriesOfTrap(const StateGraph& graph, StateId inside, Marks& seen, Budget& budget) {
    std::map<LoopId, StateId> nearest;
    seen[inside] = Mark::Yes;
    for (std::vector<StateId> open{inside}; !open.empty();) {
        budget.tick();
        const StateId state = open.back();
        open.pop_back();
        StateId& entry = nearest.try_emplace(graph.top(state).loop, state).first->second;
        entry = std::min(entry, state);
        for (const StateId next : graph.successors(state)) {
            if (std::exchange(seen[next], Mark::Yes) == Mark::No) open.push_back(next);
        }
    }
    std::vector<StateId> entries;
    for (const auto& [loop, state] : nearest) entries.push_back(state);
    std::ranges::sort(entries);
    return entries;
}

}  // namespace

bool isHaven(const Program& program, LoopId loop) {
    const LoopKind kind = program.loops[loop].kind;
    return loop == program.start || kind == LoopKind::Title || kind == LoopKind::Ending ||
           program.game.loops[loop].home;
}

Traps findTraps(const Program& program, const StateGraph& graph, Budget& budget) {
    std::vector<Mark> havens;
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        havens.push_back(isHaven(program, loop) ? Mark::Yes : Mark::No);
    }
    Marks free = leadingTo(graph, budget, [&](StateId state) {
        const Exits exits = graph.exits(state);
        return exits.escapes || exits.unsure ? Mark::Yes : havens[graph.top(state).loop];
    });
    Traps traps;
    if (!hasAny(free, Mark::No)) return traps;
    for (const Mark mark : free) traps.isDoomed.push_back(mark == Mark::No);
    // Traps that differ only in their variables are many, and add nothing.
    std::set<std::vector<LoopId>> known;
    for (const StateId inside : oneOfEachTrap(graph, free, budget)) {
        std::vector<StateId> entries = entriesOfTrap(graph, inside, free, budget);
        std::vector<LoopId> loops;
        for (const StateId state : entries) loops.push_back(graph.top(state).loop);
        if (known.insert(loops).second) traps.entries.push_back(std::move(entries));
    }
    return traps;
}

std::vector<Prospect> findProspects(const Program& program, const StateGraph& graph, Budget& budget) {
    if (std::ranges::count(program.loops, LoopKind::Ending, &CompiledLoop::kind) == 0) return {};
    const auto kindAt = [&](StateId state) { return program.loops[graph.top(state).loop].kind; };
    const auto leadingInPlayTo = [&](auto&& isGoal) {
        return leadingTo(graph, budget, [&](StateId state) {
            const LoopKind kind = kindAt(state);
            if (kind == LoopKind::Title || kind == LoopKind::GameOver) return Mark::Barred;
            return isGoal(state, kind) ? Mark::Yes : Mark::No;
        });
    };
    const Marks hopeful = leadingInPlayTo(
        [&](StateId state, LoopKind kind) { return kind == LoopKind::Ending || graph.exits(state).unsure; });
    if (!hasAny(hopeful, Mark::No)) return {};
    const Marks winnable =
        leadingInPlayTo([](StateId /*state*/, LoopKind kind) { return kind == LoopKind::Ending; });
    const Marks playable = leadingInPlayTo([&](StateId state, LoopKind kind) {
        return kind == LoopKind::Stage && graph.top(state).waiting == StackFrame::Pending::Nothing;
    });
    std::vector<Prospect> prospects(graph.size(), Prospect::Other);
    for (StateId state = 0; state < graph.size(); ++state) {
        budget.tick();
        if (winnable[state] == Mark::Yes && kindAt(state) != LoopKind::Ending)
            prospects[state] = Prospect::Winnable;
        if (hopeful[state] == Mark::No && playable[state] == Mark::Yes)
            prospects[state] = Prospect::LostUnawares;
    }
    return prospects;
}

}  // namespace loopgraph::search
