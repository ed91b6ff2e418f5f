#include "core/check/summary.hpp"

#include <array>

#include "core/check/region.hpp"
#include "core/check/wording.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

constexpr std::string_view nothingClaimed = " What is reported is true, but there may be more.";

/// 1,234,567.
std::string grouped(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3)
        digits.insert(digits.begin() + at, ',');
    return digits;
}

std::string stateCount(std::size_t states) {
    return concat(grouped(static_cast<std::int64_t>(states)), states == 1 ? " state" : " states");
}

/// The values that a variable has in a sample of the states.
struct Spread {
    const Declaration* variable = nullptr;
    std::set<std::int32_t> values;

    bool isUnbounded() const {
        return variable->type == ValueType::Number &&
               (variable->min == limits::lowestNumber || variable->max == limits::highestNumber);
    }
};

/// Those with more than one value, the one with most first.
std::vector<Spread> spreadsIn(const Program& program, const StateGraph& graph) {
    std::vector<Spread> spreads(program.bindings.size());
    const std::uint64_t samples = std::min<std::uint64_t>(graph.size(), 4000);
    for (std::uint64_t i = 0; i <= samples; ++i) {
        const State state = graph.state(static_cast<StateId>((graph.size() - 1) * i / samples));
        const std::int32_t* value = state.values.data();
        const auto noteAll = [&](IndexRange variables) {
            for (const Declaration& variable : variables.of(program.declarations)) {
                spreads[variable.name].variable = &variable;
                spreads[variable.name].values.insert(*value++);
            }
        };
        noteAll(program.gameVariables);
        for (const StackFrame& frame : state.stack) noteAll(program.loops[frame.loop].variables);
    }
    std::erase_if(spreads, [](const Spread& spread) { return spread.values.size() < 2; });
    std::ranges::stable_sort(spreads, std::greater(),
                             [](const Spread& spread) { return spread.values.size(); });
    return spreads;
}

std::string describeSpreads(const Program& program, const std::vector<Spread>& spreads,
                            std::string_view raise) {
    if (spreads.empty()) return concat(" Its stacks are too many: lower `maxDepth`, or ", raise, ".");
    const auto nameOf = [&](const Spread& spread) {
        return cited(program.variables.names()[spread.variable->name]);
    };
    std::vector<std::string> items;
    for (const Spread& spread : spreads) {
        items.push_back(spread.variable->type != ValueType::Number
                            ? concat(nameOf(spread), " (", spread.values.size(), " values)")
                            : concat(nameOf(spread), " (", grouped(*spread.values.begin()), " to ",
                                     grouped(*spread.values.rbegin()), ")"));
    }
    const Spread& most = spreads.front();
    const std::string cure = most.isUnbounded()       ? concat("Give ", nameOf(most), " a `min` and a `max`")
                             : most.values.size() > 9 ? concat("Narrow the `min` and `max` of ", nameOf(most))
                                                      : "Let fewer of them decide where play goes";
    return concat(items.size() == 1 ? " The variable with the most values is "
                                    : " The variables with the most values are ",
                  listOf(items), ". ", cure, ", or ", raise, ".");
}

}  // namespace

std::string describeProof(const Program& program, const Findings& findings,
                          const std::vector<bool>& namesRead, std::size_t states) {
    constexpr auto claims = std::to_array<std::pair<Code, std::string_view>>({
        {Code::StackOverflow, "the stack never overflows"},
        {Code::MissingVariable, "no variable is ever missing"},
        {Code::DivisionByZero, "nothing is divided by zero"},
        {Code::DeadEnd, "the player is never trapped"},
        {Code::SoftLock, "the ending is never lost unawares"},
        {Code::UnreachableLoop, "every loop is reached"},
        {Code::DeadTransition, "every transition can fire"},
    });
    const bool hasEnding = std::ranges::count(program.loops, LoopKind::Ending, &CompiledLoop::kind) > 0;
    std::vector<std::string> proved;
    for (const auto& [code, claim] : claims) {
        // The transitions of a loop that is not reached never fire, and are no findings.
        const bool isMoot = (code == Code::SoftLock && !hasEnding) ||
                            (code == Code::DeadTransition && findings.hasMet(Code::UnreachableLoop));
        if (!findings.hasMet(code) && !isMoot) proved.emplace_back(claim);
    }
    std::string text = proved.empty() ? concat("Every play was followed (", stateCount(states), ").")
                                      : concat("Proved for every play (", stateCount(states),
                                               "): ", listOf(proved, claims.size()), ".");
    if (findings.allowed() > 0)
        text += concat(" `allow` hides ", counted(findings.allowed(), "finding"), ".");
    std::set<NameId> scripted;
    for (const Declaration& variable : program.declarations) {
        if (variable.scripted && namesRead[variable.name]) scripted.insert(variable.name);
    }
    std::vector<std::string> names;
    for (const NameId name : scripted) names.push_back(cited(program.variables.names()[name]));
    if (names.empty()) return text;
    return concat(text, " This rests on scripts being able to write any value to ", listOf(names), ".");
}

std::string describeShortfall(StateSpace& space, const StateGraph& graph, Interruption cause) {
    const CheckOptions& options = space.budget.options();
    const bool isTime = cause == Interruption::Time;
    return concat("The search stopped short after ", stateCount(space.budget.states()), ", at its limit of ",
                  isTime ? concat(numberText(options.seconds), " s.") : concat(options.memoryMiB, " MiB."),
                  nothingClaimed,
                  describeSpreads(space.program, spreadsIn(space.program, graph),
                                  isTime ? "allow more time" : "allow more memory"));
}

std::string describeSampling(const Program& program, NameId sampled) {
    const std::string name = cited(program.variables.names()[sampled]);
    return concat("The search tried only some of the values that a script can write to ", name,
                  ", as the game does more with it than compare it.", nothingClaimed, " Give ", name,
                  " a `min` and a `max` that are less than ", grouped(Region::mostValues), " apart.");
}

}  // namespace loopgraph::search
