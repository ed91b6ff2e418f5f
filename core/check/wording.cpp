#include "core/check/wording.hpp"

#include "core/model/describe.hpp"
#include "core/model/text.hpp"

namespace loopgraph::search {
namespace {

std::string loopName(const Program& program, LoopId loop) {
    return nameInMessage(program.game.loops[loop]);
}

std::string triggerOf(const Transition& transition) {
    if (transition.on.empty()) {
        return transition.guard ? concat("the condition ", cited(*transition.guard))
                                : "the transition without a trigger";
    }
    const Trigger& trigger = transition.on.front();
    return cited(trigger.kind == TriggerKind::Command && trigger.text != "*" ? trigger.text
                                                                             : describe(trigger));
}

std::string sentence(std::string text) {
    if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string distanceOf(const Walk* walk) {
    if (!walk) return "";
    const auto moves = std::ranges::count_if(walk->steps(), [](const Walk::Step& step) {
        return step.top.waiting == StackFrame::Pending::Nothing || step.move.lastRule() != none;
    });
    return moves == 0 ? " (at the very start)" : concat(" (", counted(moves, "move"), " from the start)");
}

std::string stackOf(const Program& program, const State& state) {
    std::vector<std::string> ids;
    for (const StackFrame& frame : state.stack) ids.push_back(loopName(program, frame.loop));
    if (ids.size() > 8) {
        ids.erase(ids.begin() + 4, ids.end() - 4);
        ids[3] = "…";
    }
    return join(ids, " > ");
}

std::string variableName(const Program& program, NameId name) {
    return cited(program.variables.names()[name]);
}

std::string describeFact(const Program& program, const VariableValue& fact) {
    const std::string name = variableName(program, fact.name);
    if (fact.type == ValueType::Boolean) return concat(fact.value != 0 ? "with " : "without ", name);
    if (fact.type == ValueType::Number) return concat("with ", name, " at ", fact.value);
    const auto text = static_cast<TextId>(fact.value);
    return concat("with ", name, " at ",
                  text < program.texts.size() ? cited(program.texts[text]) : "a script's text");
}

std::string describeMissing(const Program& program, const Walk& walk) {
    const Move& move = walk.steps().back().move;
    std::vector<std::string> owners;
    for (const NameBinding& home : program.bindings[move.fault->name])
        owners.push_back(loopName(program, home.loop));
    return concat(sentence(nameOf(program, move.faulty)), " uses ", variableName(program, move.fault->name),
                  ", which lives only in ", listOf(owners), ", when the stack is ",
                  stackOf(program, walk.state()), distanceOf(&walk),
                  ". Declare it on the game, or in a loop that is always beneath.");
}

/// What keeps the player in the loop.
std::string whyNoWayOut(const Program& program, LoopId loop) {
    TransitionId leaving = none;
    for (std::uint32_t scope = loop; scope != none; scope = program.scopes[scope].outer) {
        for (TransitionId id = program.scopes[scope].rules.begin; id < program.scopes[scope].rules.end;
             ++id) {
            const CompiledTransition& rule = program.rules[id];
            if (rule.verb == Verb::Stay || rule.verb == Verb::Restart) continue;
            if (rule.guard != none) {
                return concat(nameOf(program, id), " needs ", cited(*program.transition(id).guard));
            }
            if (rule.verb == Verb::Quit || rule.verb == Verb::Exit) leaving = std::min(leaving, id);
        }
    }
    if (leaving == none) return "no transition takes the player out of it";
    const bool quits = program.rules[leaving].verb == Verb::Quit;
    return concat(nameOf(program, leaving), quits ? " only quits the game" : " has no loop to go back to");
}

std::string describeCycle(const Program& program, const Overflow& overflow) {
    std::vector<std::string> moves;
    for (const Walk::Step& step : overflow.cycle) {
        if (!step.move.changedStack && !step.move.fault) continue;
        const Transition& transition = program.transition(step.move.lastRule());
        moves.push_back(concat(triggerOf(transition), " in ", loopName(program, step.top.loop), " (",
                               describeEffect(program.game, transition), ")"));
    }
    if (moves.size() > 8) {
        moves.erase(moves.begin() + 5, moves.end() - 3);
        moves[4] = "more";
    }
    return join(moves, ", then ");
}

}  // namespace

std::string nameOf(const Program& program, TransitionId rule) {
    const Place& place = program.places[rule];
    return concat(triggerOf(program.transition(rule)),
                  place.kind == Place::Kind::Group ? " in the group " : " in ",
                  nameInMessage(ownerAt(program.game, place)));
}

std::string listOf(std::vector<std::string> items, std::size_t most) {
    if (items.size() > most) {
        items[most - 1] = concat(items.size() - most + 1, " more");
        items.resize(most);
    }
    if (items.size() < 2) return join(items, "");
    return concat(join(std::span(items).first(items.size() - 1), ", "), " and ", items.back());
}

std::string describeFault(const Program& program, Code code, const Walk* walk) {
    if (!walk) return concat("Some play halts here with ", cited(wordFor(code)), ".");
    if (code == Code::MissingVariable) return describeMissing(program, *walk);
    return concat(sentence(nameOf(program, walk->steps().back().move.faulty)), " divides by zero",
                  distanceOf(walk), ". Test the divisor in an `if` first, or keep it from reaching 0.");
}

std::string describeTrap(const Program& program, LoopId loop, std::span<const LoopId> trap,
                         const Walk* walk) {
    if (trap.size() == 1) {
        return concat("The player can get stuck in ", loopName(program, loop), " for good", distanceOf(walk),
                      ": ", whyNoWayOut(program, loop),
                      ". Add a way out, or mark the loop `home` if play may stay there.");
    }
    std::vector<std::string> ids;
    for (const LoopId each : trap.first(std::min<std::size_t>(trap.size(), 4)))
        ids.push_back(loopName(program, each));
    if (trap.size() > 4) ids.back() = concat(trap.size() - 3, " more");
    return concat("The player can get stuck going round ", listOf(ids), " for good", distanceOf(walk),
                  ". Add a way out of one of them, or mark one `home` if play may stay there.");
}

std::string describeForcedEnd(const Program& program, LoopId loop, const Walk* walk) {
    const std::string cause = walk ? nameOf(program, walk->steps().back().move.condition) : "a condition";
    return concat(sentence(cause), " closes the game, and leaves the player no choice", distanceOf(walk),
                  ". Lead to a `game-over` or an `ending` instead, or make ", loopName(program, loop),
                  " one.");
}

std::string describeSoftLock(const Program& program, LoopId loop, TransitionId rule,
                             std::span<const VariableValue> facts, const Walk* walk) {
    const std::string id = loopName(program, loop);
    std::string move = concat("What happens in ", id);
    std::string cure = "Add a way back";
    if (rule != none) {
        const Transition& transition = program.transition(rule);
        move =
            concat("Taking ", triggerOf(transition), transition.verb == Verb::Stay ? " in " : " from ", id);
        std::string guard = transition.guard ? "Tighten its `if`" : "Give it an `if`";
        if (facts.size() == 1 && facts[0].type == ValueType::Boolean) {
            guard = concat("Make it need ", cited(concat(facts[0].value != 0 ? "not " : "",
                                                         program.variables.names()[facts[0].name])));
        }
        cure = concat(guard, ", or add a way back");
    } else if (walk) {
        const std::optional<Event>& event = walk->steps().back().move.event;
        move = concat(!event                              ? "A script's write in "
                      : event->kind == Event::Kind::Timer ? "Letting a timer run out in "
                                                          : "Coming into ",
                      id);
    }
    std::vector<std::string> circumstances;
    for (const VariableValue& fact : facts) circumstances.push_back(describeFact(program, fact));
    return concat(move, facts.empty() ? "" : " ", listOf(circumstances), " makes the ending unreachable",
                  distanceOf(walk), ", and the player plays on without knowing. ", cure, ".");
}

std::string describeOverflow(const Program& program, const Overflow& overflow) {
    const std::string limit = concat("`maxDepth` (", program.game.maxDepth, ")");
    if (overflow.cycle.empty()) {
        return concat(sentence(nameOf(program, overflow.blamed)), " pushes on a full stack, ",
                      stackOf(program, overflow.walk.state()), distanceOf(&overflow.walk), ". Raise ", limit,
                      ", or `replace` where the loop beneath is not needed again.");
    }
    const std::string again = loopName(program, overflow.cycle.front().top.loop);
    return concat("The stack grows past ", limit, " by repeating ", describeCycle(program, overflow),
                  ": each round starts another ", again,
                  " above the last. Go back to it with `exit` or `unwind`, or `replace` instead of pushing.");
}

std::string noteOnScripts(const Program& program, const Walk& walk) {
    std::vector<std::string> names;
    for (const Walk::Step& step : walk.steps()) {
        for (const Write& write : step.move.writes) {
            std::string name = variableName(program, write.slot.declaration->name);
            if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
        }
    }
    return names.empty() ? "" : concat(" This rests on what a script might write to ", listOf(names), ".");
}

}  // namespace loopgraph::search
