// The findings `unreachable-loop` and `dead-transition`.

#include <algorithm>
#include <utility>

#include "core/check/diagnosis.hpp"
#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

/// What the plays of a game use.
struct GameUsage {
    const StateGraph& graph;
    const Program& program = graph.program;
    std::vector<bool> fired = std::vector<bool>(program.rules.size());
    std::vector<bool> rested = std::vector<bool>(program.loops.size());  ///< It may be on top at rest.
    std::set<std::pair<LoopId, TextId>> results =
        {};  ///< What the loops that listen for one may resume with.
};

/// For each transition of the loop that has one, an earlier transition that fires for the same trigger. One
/// without an `if` is preferred.
std::map<TransitionId, TransitionId> findShadowing(const GameUsage& usage, LoopId loop) {
    const Program& program = usage.program;
    std::map<TransitionId, TransitionId> shadowedBy;
    std::map<std::optional<Event>, TransitionId> firing;  // By trigger, of which a condition has none.
    const auto prefer = [&](auto& map, const auto& key, TransitionId rule) {
        if (!map.contains(key) || program.rules[rule].guard == none) map[key] = rule;
    };
    const auto visit = [&](TransitionId rule, std::optional<Event> trigger) {
        for (const auto& same : {trigger, trigger ? Event{trigger->kind, Event::any} : trigger}) {
            if (firing.contains(same)) prefer(shadowedBy, rule, firing[same]);
        }
        if (usage.fired[rule]) prefer(firing, trigger, rule);
    };
    program.forEachListener(loop, [&](const Listener& listener) { visit(listener.rule, listener.trigger); });
    for (const TransitionId rule : program.rulesOf(loop)) {
        if (program.transition(rule).on.empty()) visit(rule, std::nullopt);
    }
    return shadowedBy;
}

/// Empty if a result that the transition waits for does come.
std::string whyNoResult(const GameUsage& usage, const Transition& transition, std::span<const LoopId> loops) {
    std::vector<std::string_view> given;
    for (const LoopId loop : loops) {
        const auto end = usage.results.lower_bound({loop + 1, 0});
        for (auto at = usage.results.lower_bound({loop, 0}); at != end; ++at)
            given.push_back(usage.program.texts[at->second]);
    }
    for (const Trigger& trigger : transition.on) {
        if (trigger.text == "*" ? !given.empty() : std::ranges::count(given, trigger.text) > 0) return "";
    }
    const std::string& wanted = transition.on.front().text;
    if (wanted == "*") return ": no loop above ever comes back to it. Push one that exits, or delete this.";
    const std::string_view similar = nearest(wanted, given);
    return concat(": no loop above ever comes back with the result ", cited(wanted), ".",
                  similar.empty() ? " Give that `result` to an `exit`, or delete this."
                                  : concat(" One does with ", cited(similar), ": spell the two alike."));
}

/// What follows "This never fires". `loops` are the reached loops that have the transition.
std::string whyDead(const GameUsage& usage, TransitionId id, std::span<const LoopId> loops,
                    TransitionId earlier) {
    const Program& program = usage.program;
    const Transition& transition = program.transition(id);
    const auto count = [&](TriggerKind kind) {
        return std::ranges::count(transition.on, kind, &Trigger::kind);
    };
    if (!transition.on.empty() && count(TriggerKind::Resume) == std::ssize(transition.on)) {
        if (std::string why = whyNoResult(usage, transition, loops); !why.empty()) return why;
    }
    if (!transition.on.empty() && count(TriggerKind::Start) + count(TriggerKind::Resume) == 0 &&
        std::ranges::none_of(loops, [&](LoopId loop) { return usage.rested[loop]; })) {
        return ": the loop always leaves as soon as it starts or resumes. Guard the transition that leaves, "
               "or "
               "delete this one.";
    }
    if (earlier != none && (!transition.guard || program.rules[earlier].guard == none)) {
        return concat(
            ": ", transitionName(program, earlier), " (transition ", *program.places[earlier].transition + 1,
            ") comes first and takes its place. Change their order, or narrow that one with an `if`.");
    }
    if (!transition.guard && transition.verb == Verb::Load)
        return ": there is never a checkpoint to load then. Make a loop a checkpoint, or delete this.";
    if (!transition.guard) {
        return ": the loop is always left before that can happen. Check its timers and conditions, or delete "
               "this one.";
    }
    bool readsScripted = false;
    forEachName(program, program.rules[id].guard,
                [&](NameId name) { readsScripted |= isScripted(program, name); });
    const char* when = earlier != none         ? "an earlier transition does not go first"
                       : transition.on.empty() ? "its conditions are tried"
                                               : "its trigger can come";
    return concat(
        readsScripted ? ", whatever scripts write" : "", ": ", cited(*transition.guard), " never holds when ",
        when, ". Check the `if`, what sets its variables and the order of the transitions, or delete this.");
}

/// Transitions that wait for the same `if` in vain have one cause, and so do the loops behind them.
std::string causeOfDead(const Program& program, TransitionId rule) {
    const std::optional<std::string>& guard = program.transition(rule).guard;
    return guard ? "never " + *guard : concat("dead ", rule);
}

/// Calls `visit(LoopId)` for the loops that arrows lead to from that one, and goes on from each for which it
/// returns true.
void floodArrows(const Program& program, LoopId from, const std::function<bool(LoopId)>& visit) {
    for (std::deque<LoopId> open{from}; !open.empty(); open.pop_front()) {
        for (const TransitionId rule : program.rulesOf(open.front())) {
            const LoopId to = program.rules[rule].to;
            if (to != none && visit(to)) open.push_back(to);
        }
    }
}

void addUnreachableLoops(Diagnosis& diagnosis, const std::vector<bool>& mayBeReached) {
    const Program& program = diagnosis.program;
    // A way in from a loop that may be reached is preferred.
    std::vector<TransitionId> wayIn(program.loops.size(), none);
    std::vector<bool> isAtEdge(program.loops.size());
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        for (const TransitionId rule : program.rulesOf(loop)) {
            const LoopId to = program.rules[rule].to;
            if (to == none || to == loop || isAtEdge[to] || (wayIn[to] != none && !mayBeReached[loop]))
                continue;
            wayIn[to] = rule;
            isAtEdge[to] = mayBeReached[loop];
        }
    }
    std::size_t rank = 0;
    const auto add = [&](LoopId loop, const std::string& cause) {
        if (mayBeReached[loop] || diagnosis.has(Code::UnreachableLoop, Place::loop(loop))) return false;
        const std::string why =
            wayIn[loop] == none
                ? "no transition leads to this loop. Draw one, or delete the loop."
                : transitionName(program, wayIn[loop]) +
                      " leads to this loop, but no play gets through it. Fix that, or draw another way in.";
        const Explanation explanation{"No play gets here: " + why, wayIn[loop], cause};
        diagnosis.add({Code::UnreachableLoop,
                       Place::loop(loop),
                       [explanation](const Playthrough*) { return explanation; },
                       {},
                       ++rank});
        return true;
    };
    for (const bool takesAny : {false, true}) {
        for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
            if (mayBeReached[loop] || (!takesAny && wayIn[loop] != none && !isAtEdge[loop])) continue;
            const std::string cause =
                isAtEdge[loop] ? causeOfDead(program, wayIn[loop]) : concat("cut off ", loop);
            if (add(loop, cause))
                floodArrows(program, loop, [&](LoopId behind) { return add(behind, cause); });
        }
    }
}

void addDeadTransitions(Diagnosis& diagnosis, const GameUsage& usage) {
    const Program& program = diagnosis.program;
    std::vector<std::vector<LoopId>> reachedIn(program.scopes.size());
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        for (std::uint32_t scope = loop; diagnosis.isReached[loop] && scope != none;
             scope = program.scopes[scope].outer)
            reachedIn[scope].push_back(loop);
    }
    LoopId lastLoop = none;
    std::map<TransitionId, TransitionId> shadowedBy;
    for (TransitionId rule = 0; rule < program.rules.size(); ++rule) {
        const std::vector<LoopId>& loops = reachedIn[scopeAt(program, program.places[rule])];
        if (usage.fired[rule] || loops.empty()) continue;
        if (std::exchange(lastLoop, loops.front()) != loops.front())
            shadowedBy = findShadowing(usage, lastLoop);
        const TransitionId earlier = shadowedBy.contains(rule) ? shadowedBy[rule] : none;
        const Explanation explanation{"This never fires" + whyDead(usage, rule, loops, earlier), rule,
                                      causeOfDead(program, rule)};
        diagnosis.add({Code::DeadTransition, program.places[rule],
                       [explanation](const Playthrough*) { return explanation; }});
    }
}

}  // namespace

void findUnusedParts(Diagnosis& diagnosis) {
    const Program& program = diagnosis.program;
    const StateGraph& graph = diagnosis.graph;
    Exploration& exploration = diagnosis.exploration;
    if (!exploration.isClosed()) {
        std::vector<bool> hasArrows(program.loops.size());
        hasArrows[program.start] = true;
        floodArrows(program, program.start, [&](LoopId loop) {
            const bool isNew = !hasArrows[loop];
            hasArrows[loop] = true;
            return isNew;
        });
        return addUnreachableLoops(diagnosis, hasArrows);
    }
    GameUsage usage{graph};
    std::vector<Goal> firings(program.rules.size());
    std::vector<TransitionId> nearestFirst;
    for (const auto& [id, states] : exploration.states()) {
        const StackNode& node = graph.nodes[id];
        for (const MoveId each : node.outgoing) {
            const Move& move = graph.moves[each];
            if (move.kind == MoveKind::Event && move.event.kind == EventKind::Resume)
                usage.results.emplace(node.top(), move.event.symbol);
            if (!move.fires) continue;
            if (firings[move.rule].empty()) nearestFirst.push_back(move.rule);
            firings[move.rule].push_back({id, move.guard});
        }
        if (!node.stack.empty() && node.stack.back().waiting == StackFrame::Pending::Nothing)
            usage.rested[node.top()] = true;
    }
    for (const TransitionId rule : nearestFirst) usage.fired[rule] = exploration.reaches(firings[rule]);
    std::vector<Goal> onTop(program.loops.size());
    for (const auto& [id, states] : exploration.states()) {
        if (!graph.nodes[id].stack.empty()) onTop[graph.nodes[id].top()].push_back({id, states});
    }
    for (LoopId loop = 0; loop < onTop.size(); ++loop)
        diagnosis.isReached[loop] = exploration.reaches(onTop[loop]);
    addUnreachableLoops(diagnosis, diagnosis.isReached);
    addDeadTransitions(diagnosis, usage);
}

}  // namespace loopgraph::search
