#include "core/machine/program.hpp"

#include <algorithm>
#include <cmath>

#include "core/model/keys.hpp"
#include "core/model/look.hpp"
#include "core/model/text.hpp"
#include "core/model/type_check.hpp"

namespace loopgraph {
namespace {

template <class T>
std::uint32_t sizeOf(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

std::int64_t microsecondsIn(double seconds) {
    constexpr double longerThanAnyPlay = 9e18;
    return std::llround(std::min(seconds * 1e6, longerThanAnyPlay));
}

template <class T>
void sortWithoutRepeats(std::vector<T>& items, std::size_t first) {
    const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
    std::sort(begin, items.end());
    items.erase(std::unique(begin, items.end()), items.end());
}

class ProgramCompiler {
public:
    explicit ProgramCompiler(Program& program)
        : program_(program), game_(program.game), keysOfAction_(game_.actions.size()) {}

    void compile() {
        program_.texts.add("");
        program_.start = loopNamed(game_.start);
        program_.bindings.resize(program_.variables.names().size());
        collectTimers();
        for (const Loop& loop : game_.loops) {
            addScope(Place::loop(program_.loops.size()), loop);
            const Timing& timing = game_.timing;
            program_.loops.push_back({declare(loop.variables, sizeOf(program_.loops)), loop.kind,
                                      loop.timing.mode.value_or(timing.mode.value_or(Timing::defaultMode)),
                                      loop.timing.rate.value_or(timing.rate.value_or(Timing::defaultRate)),
                                      takesCheckpoint(game_, program_.groupTree, loop)});
        }
        for (std::size_t i = 0; i < game_.groups.size(); ++i) addScope(Place::group(i), game_.groups[i]);
        program_.gameVariables = declare(game_.variables, none);
        for (const GameRule& rule : game_.rules) {
            const std::string source = rule.expression();
            program_.gameRules.push_back({rule.kind(), compileExpression(parseExpression(source))});
        }
    }

private:
    void collectTimers() {
        std::size_t count = 0;
        forEachTransition(game_, [&](const Place&, const Transition& transition) {
            ++count;
            for (const Trigger& trigger : transition.on) {
                if (trigger.kind != TriggerKind::After) continue;
                program_.timerMicroseconds.push_back(microsecondsIn(trigger.seconds));
            }
        });
        sortWithoutRepeats(program_.timerMicroseconds, 0);
        program_.rules.reserve(count);
        program_.places.reserve(count);
    }

    IndexRange declare(const std::vector<Variable>& variables, LoopId loop) {
        const std::uint32_t first = sizeOf(program_.declarations);
        for (const Variable& variable : variables) {
            const NameId name = nameId(variable.name);
            program_.bindings[name].push_back({loop, sizeOf(program_.declarations) - first});
            program_.declarations.push_back(
                {name, typeOf(variable.initial), variable.scripted, variable.saved, encode(variable.initial),
                 static_cast<std::int32_t>(variable.min.value_or(limits::lowestNumber)),
                 static_cast<std::int32_t>(variable.max.value_or(limits::highestNumber))});
        }
        return {first, sizeOf(program_.declarations)};
    }

    std::int32_t encode(const Value& value) {
        if (const auto* text = std::get_if<std::string>(&value))
            return static_cast<std::int32_t>(textId(*text));
        if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
        return static_cast<std::int32_t>(std::get<std::int64_t>(value));
    }

    void addScope(const Place& place, const Owner& owner) {
        TransitionScope scope{{sizeOf(program_.rules)},
                              {sizeOf(program_.listeners)},
                              {sizeOf(program_.conditions)},
                              {sizeOf(program_.timers)}};
        for (std::size_t i = 0; i < owner.transitions.size(); ++i) {
            const Transition& transition = owner.transitions[i];
            if (transition.on.empty()) program_.conditions.push_back(sizeOf(program_.rules));
            for (const Trigger& trigger : transition.on) listenFor(trigger);
            program_.rules.push_back(compileTransition(transition));
            program_.places.push_back(place.transitionAt(i));
        }
        sortWithoutRepeats(program_.timers, scope.timers.begin);
        scope.rules.end = sizeOf(program_.rules);
        scope.listeners.end = sizeOf(program_.listeners);
        scope.conditions.end = sizeOf(program_.conditions);
        scope.timers.end = sizeOf(program_.timers);
        if (const auto group = program_.groupTree.find(owner.group)) {
            scope.outer = static_cast<std::uint32_t>(game_.loops.size() + *group);
        }
        program_.scopes.push_back(scope);
    }

    void listenFor(const Trigger& trigger) {
        using enum EventKind;
        const auto textOrAny = [&](std::string_view text) { return text == "*" ? Event::any : textId(text); };
        switch (trigger.kind) {
            case TriggerKind::Key: return listen(Key, trigger.text == "*" ? Event::any : keyId(trigger.text));
            case TriggerKind::Action: return listenForKeysOf(*findAction(game_, trigger.text));
            case TriggerKind::Command: return listen(Command, textOrAny(foldCommand(trigger.text)));
            case TriggerKind::Choice: return listen(Choice, textId(trigger.text));
            case TriggerKind::Signal: return listen(Signal, textId(trigger.text));
            case TriggerKind::Start: return listen(Start, 0);
            case TriggerKind::Resume: return listen(Resume, textOrAny(trigger.text));
            case TriggerKind::After:
                program_.timers.push_back(timerId(trigger.seconds));
                return listen(Timer, program_.timers.back());
        }
    }

    void listenForKeysOf(const Action& action) {
        std::vector<std::uint32_t>& keys = keysOfAction_[&action - game_.actions.data()];
        if (keys.empty()) {
            for (const std::string& name : action.keys) {
                if (std::ranges::find(keys, keyId(name)) == keys.end()) keys.push_back(keyId(name));
            }
        }
        for (const std::uint32_t key : keys) listen(EventKind::Key, key);
    }

    void listen(EventKind kind, std::uint32_t symbol) {
        program_.listeners.push_back({{kind, symbol}, sizeOf(program_.rules)});
    }

    CompiledTransition compileTransition(const Transition& transition) {
        CompiledTransition rule{transition.verb};
        if (transition.guard) rule.guard = compileExpression(parseExpression(*transition.guard));
        rule.set = addAssignments(transition.set);
        rule.with = addAssignments(transition.with);
        if (takesTarget(rule.verb)) rule.to = loopNamed(transition.to);
        const std::string& result = takesThen(rule.verb) ? transition.then : transition.result;
        if (!result.empty()) rule.result = textId(result);
        rule.says = !transition.say.empty() || !transition.lines.empty();
        rule.resets = transition.reset;
        rule.erases = transition.erase;
        rule.chance = transition.chance.value_or(0);
        return rule;
    }

    IndexRange addAssignments(const std::vector<std::string>& sources) {
        const std::uint32_t first = sizeOf(program_.assignments);
        for (const std::string& source : sources) {
            const Assignment assignment = parseAssignment(source);
            program_.assignments.push_back({nameId(assignment.target), compileExpression(assignment.value)});
        }
        return {first, sizeOf(program_.assignments)};
    }

    ExpressionNodeId compileExpression(const Expression& expression) {
        return appendCode(expression, program_, program_.nodes,
                          [&](std::string_view text) { return textId(text); });
    }

    TextId textId(std::string_view text) { return program_.texts.add(text); }
    NameId nameId(std::string_view name) const { return program_.variables.names().find(name).value(); }
    LoopId loopNamed(std::string_view id) const {
        return static_cast<LoopId>(program_.loopIndex.find(id).value());
    }
    static std::uint32_t keyId(std::string_view name) {
        return static_cast<std::uint32_t>(keyNamed(name).value());
    }

    TimerId timerId(double seconds) const {
        const std::vector<std::int64_t>& all = program_.timerMicroseconds;
        return static_cast<TimerId>(std::ranges::lower_bound(all, microsecondsIn(seconds)) - all.begin());
    }

    Program& program_;
    const Game& game_;
    std::vector<std::vector<std::uint32_t>> keysOfAction_;  // Without repeats.
};

}  // namespace

Program::Program(Game source) : game(std::move(source)), variables(game), loopIndex(game), groupTree(game) {}

std::shared_ptr<const Program> compile(Game game) {
    auto program = std::make_shared<Program>(std::move(game));
    ProgramCompiler(*program).compile();
    return program;
}

std::shared_ptr<const Program> compileWithQuery(Game game, std::string_view query) {
    checkQuery(query, VariableIndex(game), game);
    game.rules.push_back({.id = "query", .possible = std::string(query)});
    return compile(std::move(game));
}

std::uint32_t Program::scopeOf(std::string_view id) const {
    const std::optional<std::size_t> loop = loopIndex.find(id);
    return static_cast<std::uint32_t>(loop ? *loop : game.loops.size() + groupTree.find(id).value());
}

std::optional<TextId> Program::commandFor(LoopId loop, std::string_view line) const {
    std::optional<TextId> found;
    const auto search = [&](const auto& matches) {
        forEachListener(loop, [&](const Listener& listener) {
            const auto [kind, text] = listener.trigger;
            if (!found && kind == EventKind::Command && text != Event::any && matches(texts[text]))
                found = text;
        });
    };
    // Exactly first, as `kır` and `kir` may both be commands.
    search([folded = foldCommand(line)](std::string_view text) { return text == folded; });
    search([loose = foldCommandLoosely(line)](std::string_view text) {
        return foldCommandLoosely(text) == loose;
    });
    return found;
}

}  // namespace loopgraph
