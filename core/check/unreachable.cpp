#include <utility>

#include "core/check/findings.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

/// For each transition of the loop that has one, an earlier transition that fires for the same trigger. One
/// without an `if` is preferred.
std::map<TransitionId, TransitionId> findShadowing(const Exploration& exploration, LoopId loop) {
    const Program& program = exploration.program;
    std::map<TransitionId, TransitionId> shadowedBy;
    std::map<std::optional<Event>, TransitionId> firing;  // By trigger, of which a condition has none.
    const auto prefer = [&](auto& map, const auto& key, TransitionId rule) {
        if (!map.contains(key) || program.rules[rule].guard == none) map[key] = rule;
    };
    const auto visit = [&](TransitionId rule, std::optional<Event> trigger) {
        for (const auto& same : {trigger, trigger ? Event{trigger->kind, Event::any} : trigger}) {
            if (firing.contains(same)) prefer(shadowedBy, rule, firing[same]);
        }
        if (exploration.fired[rule]) prefer(firing, trigger, rule);
    };
    program.forEachListener(loop, [&](const Listener& listener) { visit(listener.rule, listener.trigger); });
    forEachTransition(program, loop, [&](TransitionId rule) {
        if (program.transition(rule).on.empty()) visit(rule, std::nullopt);
    });
    return shadowedBy;
}

/// Empty if a result that the transition waits for does come.
std::string whyNoResult(const Exploration& exploration, const Transition& transition,
                        std::span<const LoopId> loops) {
    std::vector<std::string_view> given;
    for (const LoopId loop : loops) {
        const auto end = exploration.results.lower_bound({loop + 1, 0});
        for (auto at = exploration.results.lower_bound({loop, 0}); at != end; ++at)
            given.push_back(exploration.program.texts[at->second]);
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
std::string whyDead(const Exploration& exploration, TransitionId id, std::span<const LoopId> loops,
                    TransitionId earlier) {
    const Program& program = exploration.program;
    const Transition& transition = program.transition(id);
    const auto count = [&](TriggerKind kind) {
        return std::ranges::count(transition.on, kind, &Trigger::kind);
    };
    if (!transition.on.empty() && count(TriggerKind::Resume) == std::ssize(transition.on)) {
        if (std::string why = whyNoResult(exploration, transition, loops); !why.empty()) return why;
    }
    if (!transition.on.empty() && count(TriggerKind::Start) + count(TriggerKind::Resume) == 0 &&
        std::ranges::none_of(loops, [&](LoopId loop) { return exploration.rested[loop]; })) {
        return ": the loop always leaves as soon as it starts or resumes. Guard the transition that leaves, "
               "or "
               "delete this one.";
    }
    if (earlier != none && (!transition.guard || program.rules[earlier].guard == none)) {
        return concat(
            ": ", transitionName(program, earlier), " (transition ", *program.places[earlier].transition + 1,
            ") comes first and takes its place. Change their order, or narrow that one with an `if`.");
    }
    if (!transition.guard) {
        return ": the loop is always left before that can happen. Check its timers and conditions, or delete "
               "this one.";
    }
    const Slice& slice = exploration.graph.space.slice;
    bool readsScripted = false;
    forEachName(program, program.rules[id].guard,
                [&](NameId name) { readsScripted |= slice.isScripted[name]; });
    const char* when = earlier != none         ? "an earlier transition does not go first"
                       : transition.on.empty() ? "its conditions are tried"
                                               : "its trigger can come";
    return concat(
        readsScripted ? ", whatever scripts write" : "", ": ", cited(*transition.guard), " never holds when ",
        when, ". Check the `if`, what sets its variables and the order of the transitions, or delete this.");
}

}  // namespace

void addUnreachableLoops(FindingList& list) {
    const Program& program = list.exploration.program;
    std::vector<TransitionId> wayIn(program.loops.size(), none);
    for (TransitionId id = 0; id < program.rules.size(); ++id) {
        const LoopId to = program.rules[id].to;
        if (to != none && wayIn[to] == none && scopeOf(program, program.places[id]) != to) wayIn[to] = id;
    }
    for (LoopId loop = 0; loop < program.loops.size(); ++loop) {
        if (list.exploration.reached[loop] || !list.shouldReport(Code::UnreachableLoop, Place::loop(loop)))
            continue;
        const std::string why =
            wayIn[loop] == none
                ? "no transition leads to this loop. Draw one, or delete the loop."
                : transitionName(program, wayIn[loop]) +
                      " leads to this loop, but no play gets through it. Fix that, or draw another way in.";
        list.add(Code::UnreachableLoop, Place::loop(loop), "No play gets here: " + why, wayIn[loop]);
    }
}

void addDeadTransitions(FindingList& list, std::span<const TransitionId> dead) {
    const Exploration& exploration = list.exploration;
    const Program& program = exploration.program;
    LoopId lastLoop = none;
    std::map<TransitionId, TransitionId> shadowedBy;
    for (const TransitionId rule : dead) {
        const Place& place = program.places[rule];
        if (!list.shouldReport(Code::DeadTransition, place)) continue;
        const std::vector<LoopId>& loops = exploration.reachedIn[scopeOf(program, place)];
        if (std::exchange(lastLoop, loops.front()) != loops.front())
            shadowedBy = findShadowing(exploration, lastLoop);
        const TransitionId earlier = shadowedBy.contains(rule) ? shadowedBy[rule] : none;
        list.add(Code::DeadTransition, place, "This never fires" + whyDead(exploration, rule, loops, earlier),
                 rule);
    }
}

}  // namespace loopgraph::search
