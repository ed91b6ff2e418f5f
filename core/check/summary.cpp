#include "core/check/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

/// "1,234,567 states", or "about 10^17 states".
std::string stateCount(double states) {
    if (states >= 1e15) return concat("about 10^", std::lround(std::log10(states)), " states");
    std::string digits = std::to_string(std::llround(states));
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(digits.begin() + at, ',');
    return digits + (states == 1 ? " state" : " states");
}

bool hasAnyOf(const Diagnosis& diagnosis, std::initializer_list<Code> codes) {
    return std::ranges::any_of(codes, [&](Code code) { return diagnosis.has(code); });
}

std::string describeEndings(const Diagnosis& diagnosis) {
    std::vector<std::string> losable;
    std::vector<std::string> undecided;
    for (const auto& [loop, isLosable] : diagnosis.isLosable) {
        if (isLosable.value_or(true))
            (isLosable ? losable : undecided).push_back(loopName(diagnosis.program, loop));
    }
    constexpr std::size_t mostNames = 8;
    return concat(
        "Some ending can always be reached",
        losable.empty() ? "" : concat(", but the player can miss ", listOf(losable, mostNames)), ".",
        undecided.empty() ? ""
                          : concat(" Whether ", listOf(undecided, mostNames),
                                   " can be missed was not decided: a `staysPossible` rule asks that."));
}

std::string describeFinishing(const Diagnosis& diagnosis) {
    using enum Code;
    const Program& program = diagnosis.program;
    const bool canGetStuck = hasAnyOf(diagnosis, {DeadEnd, SoftLock, UnwinnableStart, LockedOut, Stranded});
    const bool canHalt = hasAnyOf(diagnosis, {StackOverflow, MissingVariable, DivisionByZero, BadScript});
    const bool mayLackSignals = diagnosis.has(UnraisedSignal);
    if (!hasEnding(program)) {
        return canGetStuck      ? "The player can get stuck."
               : canHalt        ? "The game can halt with an error."
               : mayLackSignals ? "A loop waits for a signal that never comes."
                                : "The player can never get stuck.";
    }
    bool reachesEnding = false;
    for (LoopId loop = 0; loop < program.loops.size(); ++loop)
        reachesEnding |= diagnosis.isReached[loop] && program.loops[loop].kind == LoopKind::Ending;
    if (!reachesEnding) return "No play reaches an ending.";
    if (mayLackSignals || diagnosis.has(BadScript))
        return "Whether the game can be finished depends on fixing its scripts.";
    if (canGetStuck || canHalt || !diagnosis.canAlwaysFinish.value_or(false))
        return "The game can be finished, but not in every play.";
    return diagnosis.isLosable.empty() ? "The game can always be finished." : describeEndings(diagnosis);
}

std::string describeRules(const Diagnosis& diagnosis) {
    const auto count = std::ssize(diagnosis.rules);
    const auto broken = std::ranges::count(diagnosis.rules, RuleStatus::Broken);
    if (count == 0) return "";
    if (count == 1) return broken == 0 ? " Its rule holds." : " Its rule is broken.";
    if (broken == 0) return count == 2 ? " Both rules hold." : concat(" All ", count, " rules hold.");
    return concat(" Of its ", count, " rules, ", broken, broken == 1 ? " is" : " are", " broken.");
}

std::string describeAssumptions(const Diagnosis& diagnosis) {
    const Program& program = diagnosis.program;
    std::vector<std::string> assumptions;
    if (std::ranges::any_of(program.listeners,
                            [](const Listener& each) { return each.trigger.kind == EventKind::Signal; }))
        assumptions.emplace_back("raise the signals that their loops wait for");
    std::vector<std::string> names;
    for (NameId name = 0; name < program.bindings.size(); ++name) {
        if (diagnosis.graph.encoding.usage.isTracked[name] && isScripted(program, name))
            names.push_back(variableName(program, name));
    }
    if (!names.empty()) assumptions.push_back("write any value to " + listOf(names));
    return assumptions.empty()
               ? ""
               : concat(" This assumes that scripts and C++ bodies can ", join(assumptions, ", and "), ".");
}

}  // namespace

std::string describeProof(const Diagnosis& diagnosis, double states) {
    using enum Code;
    std::vector<std::string> proved;
    if (!hasAnyOf(diagnosis, {StackOverflow, MissingVariable, DivisionByZero}))
        proved.emplace_back("no transition meets a run-time error");
    if (!diagnosis.has(UnreachableLoop)) proved.emplace_back("every loop is reached");
    // The transitions of an unreachable loop never fire, although they are not reported.
    if (!hasAnyOf(diagnosis, {UnreachableLoop, DeadTransition}))
        proved.emplace_back("every transition can fire");
    if (hasAnyOf(diagnosis, {UnraisedSignal, BadScript})) proved.clear();
    const std::string size = states > 0 ? concat(" (", stateCount(states), ")") : "";
    return concat(describeFinishing(diagnosis), describeRules(diagnosis),
                  proved.empty() ? concat(" Every play was checked", size, ".")
                                 : concat(" Proved for every play", size, ": ", listOf(proved), "."),
                  diagnosis.allowedCount > 0
                      ? concat(" `allow` hides ", counted(diagnosis.allowedCount, "finding"), ".")
                      : "",
                  describeAssumptions(diagnosis));
}

std::string describeInterruption(Exploration& exploration, Interruption cause) {
    Budget& budget = exploration.graph.budget;
    std::vector<std::string> names;
    budget.allowShares(1, 1);
    budget.attempt(anyEffort, [&] {
        for (const NameId name : exploration.counters())
            names.push_back(variableName(exploration.graph.program, name));
    });
    const std::string limit = cause == Interruption::Memory ? concat(budget.limits.memoryMiB, " MiB")
                                                            : numberText(budget.limits.seconds) + " s";
    return concat(
        "The search stopped short at its limit of ", limit,
        ". What is reported is true, but there may be more.",
        names.empty() ? "" : concat(" A narrower `min` and `max` for ", listOf(names), " would shorten it."));
}

}  // namespace loopgraph::search
