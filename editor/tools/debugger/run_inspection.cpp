#include "editor/tools/debugger/run_inspection.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/runtime/loop_resources.hpp"

namespace loopgraph {
namespace {

bool guardHolds(const Run& run, TransitionId rule) {
    if (lacksCheckpoint(run.program().rules[rule], run.state())) return false;
    const ExpressionNodeId guard = run.program().rules[rule].guard;
    return guard == none || Evaluator(run.program(), run.state()).valueOf(guard) != 0;
}

/// The transition that gets the event before that rule can.
TransitionId earlierTransition(const Run& run, const Event& event, TransitionId rule) {
    TransitionId first = none;
    run.program().forEachListener(run.state().stack.back().loop, [&](const Listener& listener) {
        // One that may fail its draw lets the event through.
        if (listener.rule != rule && run.program().rules[listener.rule].chance > 0) return;
        if (first == none && listener.trigger.matches(event) && guardHolds(run, listener.rule))
            first = listener.rule;
    });
    return first == rule ? none : first;
}

FiringStatus shadowedBy(const Run& run, TransitionId other) {
    const Program& program = run.program();
    const Transition& transition = program.transition(other);
    return {false, concat("Another comes first: ", cited(describeRule(transition)), " of ",
                          cited(ownerAt(program.game, program.places[other]).shownName()), ".")};
}

FiringStatus triggerStatus(const Run& run, const Listener& listener) {
    if (const TransitionId other = earlierTransition(run, listener.trigger, listener.rule); other != none)
        return shadowedBy(run, other);
    const StackFrame& top = run.state().stack.back();
    const Event& trigger = listener.trigger;
    if (trigger.kind == EventKind::Start && top.waiting != StackFrame::Pending::Start) {
        return {false, "The loop has started already."};
    }
    if (trigger.kind == EventKind::Resume && top.waiting == StackFrame::Pending::Result &&
        !trigger.matches({EventKind::Resume, top.result})) {
        return {false, top.result == emptyText
                           ? "There is no result."
                           : concat("The result is ", cited(run.program().texts[top.result]), ".")};
    }
    if (trigger.kind != EventKind::Timer) return {true, ""};
    if (trigger.symbol < top.firstUnspent) return {false, "Its timer has run out already."};
    const auto left = run.program().timerMicroseconds[trigger.symbol] - run.clock(run.topLevel()).count();
    return {true,
            concat("It is due in ",
                   numberText(std::ceil(static_cast<double>(std::max<std::int64_t>(left, 0)) / 1e5) / 10),
                   " s.")};
}

}  // namespace

std::size_t bytesOf(const Run& run, std::size_t level) {
    const LoopResources* stage = run.resources(level);
    return stage ? stage->world.bytes() + (run.script(level) ? run.script(level)->memory() : 0) : 0;
}

std::size_t bytesOf(const Run& run) {
    std::size_t bytes = 0;
    for (std::size_t level = 0; level < run.state().stack.size(); ++level) bytes += bytesOf(run, level);
    return bytes;
}

TransitionId transitionIdAt(const Program& program, const Place& transition) {
    const std::size_t scope =
        transition.index + (transition.kind == PlaceKind::Group ? program.loops.size() : 0);
    return program.scopes[scope].rules.begin + static_cast<TransitionId>(*transition.transition);
}

FiringStatus firingStatus(const Run& run, TransitionId rule) {
    const Program& program = run.program();
    const LoopId top = run.state().stack.back().loop;
    const std::vector<TransitionId> applying = program.rulesOf(top);
    if (std::ranges::find(applying, rule) == applying.end()) {
        return {false, concat("It does not apply to ", cited(program.game.loops[top].shownName()),
                              ", which is on top.")};
    }
    const Transition& transition = program.transition(rule);
    if (lacksCheckpoint(program.rules[rule], run.state())) return {false, "There is no checkpoint to load."};
    if (!guardHolds(run, rule)) {
        const std::string values = run.variables().describeNamesIn(*transition.guard);
        return {false, concat("It needs ", cited(*transition.guard), ", but ",
                              values.empty() ? "that is false" : values, ".")};
    }
    if (transition.on.empty()) {
        const auto isMet = [&](TransitionId other) {
            return program.transition(other).on.empty() && guardHolds(run, other);
        };
        const TransitionId first = *std::ranges::find_if(applying, isMet);
        return first == rule ? FiringStatus{true, "It fires in the next step."} : shadowedBy(run, first);
    }
    FiringStatus status{false, "Its action has no keys."};
    program.forEachListener(top, [&](const Listener& listener) {
        if (listener.rule == rule && !status.canFire) status = triggerStatus(run, listener);
    });
    if (status.canFire && transition.chance) {
        status.reason += concat(status.reason.empty() ? "" : " ", "It has a chance of ",
                                numberText(*transition.chance), "%.");
    }
    return status;
}

}  // namespace loopgraph
