#include <array>

#include "core/check/findings.hpp"
#include "core/check/value_classes.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

constexpr std::string_view mayBeMore = " What is reported is true, but there may be more.";

/// 1,234,567.
std::string withCommas(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3)
        digits.insert(digits.begin() + at, ',');
    return digits;
}

std::string stateCount(const Budget& budget) {
    return withCommas(static_cast<std::int64_t>(budget.states)) + (budget.states == 1 ? " state" : " states");
}

struct SampledValues {
    const Declaration* variable = nullptr;
    std::set<std::int32_t> values;
};

/// The variables that have several values in a sample of the states, the one with the most first.
std::vector<SampledValues> sampleValues(StateGraph& graph) {
    const Program& program = graph.space.program;
    std::vector<SampledValues> byName(program.bindings.size());
    const std::uint64_t samples = std::min<std::uint64_t>(graph.size(), 4000);
    for (std::uint64_t i = 0; i <= samples; ++i) {
        const State& state = graph.state(static_cast<StateId>((graph.size() - 1) * i / samples));
        const std::int32_t* value = state.values.data();
        forEachDeclaration(program, state, [&](std::uint32_t index) {
            const Declaration& variable = program.declarations[index];
            byName[variable.name].variable = &variable;
            byName[variable.name].values.insert(*value++);
        });
    }
    std::erase_if(byName, [](const SampledValues& each) { return each.values.size() < 2; });
    std::ranges::stable_sort(byName, std::greater(), [](const auto& each) { return each.values.size(); });
    return byName;
}

/// Names what makes the states so many, and how to make them fewer.
std::string adviceOnSize(StateGraph& graph) {
    const std::vector<SampledValues> sample = sampleValues(graph);
    if (sample.empty()) return " Its stacks are too many: lower `maxDepth`";
    std::vector<std::string> items;
    for (const auto& [variable, values] : sample) {
        const std::string range = concat(withCommas(*values.begin()), " to ", withCommas(*values.rbegin()));
        items.push_back(concat(variableName(graph.space.program, variable->name), " (",
                               variable->type == ValueType::Number ? range : concat(values.size(), " values"),
                               ")"));
    }
    const auto& [largest, values] = sample.front();
    const std::string name = variableName(graph.space.program, largest->name);
    const bool isUnbounded = largest->type == ValueType::Number &&
                             (largest->min == limits::lowestNumber || largest->max == limits::highestNumber);
    const std::string cure = isUnbounded         ? concat("Give ", name, " a `min` and a `max`")
                             : values.size() > 9 ? concat("Narrow the `min` and `max` of ", name)
                                                 : "Let fewer of them decide where play goes";
    return concat(items.size() == 1 ? " The variable with the most values is "
                                    : " The variables with the most values are ",
                  listOf(items), ". ", cure);
}

}  // namespace

std::string describeProof(const FindingList& list, const std::vector<bool>& isTracked) {
    constexpr auto claims = std::to_array<std::pair<Code, std::string_view>>({
        {Code::StackOverflow, "the stack never overflows"},
        {Code::MissingVariable, "no variable is ever missing"},
        {Code::DivisionByZero, "nothing is divided by zero"},
        {Code::DeadEnd, "the player is never trapped"},
        {Code::SoftLock, "the ending is never lost unawares"},
        {Code::UnreachableLoop, "every loop is reached"},
        {Code::DeadTransition, "every transition can fire"},
    });
    const StateSpace& space = list.exploration.graph.space;
    const Program& program = space.program;
    const bool hasEnding = std::ranges::count(program.loops, LoopKind::Ending, &CompiledLoop::kind) > 0;
    std::vector<std::string> proved;
    for (const auto& [code, claim] : claims) {
        // The transitions of an unreachable loop never fire, although they are not reported.
        if (code == Code::DeadTransition && list.faults.contains(Code::UnreachableLoop)) continue;
        if (!list.faults.contains(code) && (hasEnding || code != Code::SoftLock)) proved.emplace_back(claim);
    }
    const std::string states = stateCount(space.budget);
    std::string text =
        proved.empty() ? concat("Every play was followed (", states, ").")
                       : concat("Proved for every play (", states, "): ", listOf(proved, claims.size()), ".");
    if (list.allowedCount > 0) text += concat(" `allow` hides ", counted(list.allowedCount, "finding"), ".");
    std::vector<std::string> names;
    for (NameId name = 0; name < isTracked.size(); ++name) {
        if (isTracked[name] && space.slice.isScripted[name]) names.push_back(variableName(program, name));
    }
    if (names.empty()) return text;
    return concat(text, " This rests on scripts being able to write any value to ", listOf(names), ".");
}

std::string describeInterruption(StateGraph& graph, Interruption cause) {
    const Budget& budget = graph.space.budget;
    const bool isTime = cause == Interruption::Time;
    const std::string limit =
        isTime ? numberText(budget.options.seconds) + " s" : concat(budget.options.memoryMiB, " MiB");
    return concat("The search stopped short after ", stateCount(budget), ", at its limit of ", limit, ".",
                  mayBeMore, adviceOnSize(graph), ", or allow more ", isTime ? "time." : "memory.");
}

std::string describeSampling(const StateGraph& graph) {
    const std::string name = variableName(graph.space.program, graph.sampled);
    return concat("The search tried only some of the values that a script can write to ", name,
                  ", as the game does more with it than compare it.", mayBeMore, " Give ", name,
                  " a `min` and a `max` that are less than ", withCommas(ValueClasses::mostValues),
                  " apart.");
}

}  // namespace loopgraph::search
