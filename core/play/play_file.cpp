#include "core/play/play_file.hpp"

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"
#include "core/world/digest.hpp"

namespace loopgraph {
namespace {

std::string percentEncoded(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string text;
    for (const char byte : bytes) {
        const auto number = static_cast<std::uint8_t>(byte);
        const bool isPlain = number > ' ' && number <= '~' && byte != '%' && byte != '=';
        isPlain ? text += byte : text += {'%', digits[number / 16], digits[number % 16]};
    }
    return text;
}

struct OperationWriter {
    std::string operator()(const Input& input) const {
        switch (input.kind) {
            case InputKind::Press: return concat("press ", nameOf(input.key));
            case InputKind::Release: return concat("release ", nameOf(input.key));
            case InputKind::Mouse: return concat("mouse ", numberText(input.x), " ", numberText(input.y));
            case InputKind::Axis:
                return concat("axis ", axisNames.at(static_cast<std::size_t>(input.axis)), " ",
                              numberText(input.x));
            case InputKind::Wheel: return concat("wheel ", numberText(input.x));
            case InputKind::Text: return concat("text ", jsonString(input.text));
            case InputKind::Command: return concat("command ", input.text);
            case InputKind::Choice: return concat("choose ", input.text);
            case InputKind::Signal: return concat("signal ", input.text);
            case InputKind::Setting: return "";
            case InputKind::Write: break;
        }
        std::vector<std::string> lines;
        for (std::string_view rest = input.text; !rest.empty();) {
            if (const auto assignment = takeLine(rest); !assignment.empty())
                lines.push_back(concat("write ", assignment));
        }
        return join(lines, "\n");
    }
    std::string operator()(const play::Steps& step) const {
        if (step.dt) return concat("step ", step.count, " ", step.dt->count());
        return step.count == 1 ? "step" : concat("step ", step.count);
    }
    std::string operator()(const play::StepUntil& until) const { return "step-until " + until.loop; }
    std::string operator()(const play::Set& set) const { return "set " + set.assignment; }
    std::string operator()(const play::Quit& /*quit*/) const { return "quit"; }
    std::string operator()(const play::Relaunch& /*relaunch*/) const { return "relaunch"; }
    std::string operator()(const play::Raise& raise) const { return "raise " + raise.signal; }
    std::string operator()(const play::Put& put) const {
        return concat("put ", put.variable, " ", toJson(put.value));
    }
    std::string operator()(const play::Restore& restore) const { return "restore " + restore.state; }
    std::string operator()(const play::ForceLuck& luck) const {
        return luck.outcome ? "luck yes" : "luck no";
    }
    std::string operator()(const play::Expect& expect) const { return "expect " + expect.condition; }
    std::string operator()(const play::ExpectStack& stack) const {
        return concat("expect-stack", stack.ids.empty() ? "" : " ", join(stack.ids, " "));
    }
};

bool actsBetweenSteps(const play::Operation& operation) {
    return std::holds_alternative<play::Set>(operation) ||
           std::holds_alternative<play::ForceLuck>(operation) ||
           std::holds_alternative<play::Relaunch>(operation) ||
           std::holds_alternative<play::Raise>(operation) || std::holds_alternative<play::Put>(operation) ||
           std::holds_alternative<play::Restore>(operation);
}

void addFlowOf(const std::vector<Variable>& variables, Digest& digest) {
    for (const Variable& variable : variables) {
        digest.add(variable.name, toJson(variable.initial), variable.min.value_or(limits::lowestNumber),
                   variable.max.value_or(limits::highestNumber), variable.scripted, variable.saved);
    }
}

void addFlowOf(const Transition& transition, Digest& digest) {
    for (const Trigger& trigger : transition.on) digest.add(trigger.kind, trigger.text, trigger.seconds);
    digest.add(transition.guard.value_or(""), join(transition.set, "\n"), transition.verb, transition.to,
               join(transition.with, "\n"), transition.result, transition.then, transition.chance.value_or(0),
               transition.reset, transition.erase);
}

}  // namespace

std::string graphChecksum(const Program& program) {
    Digest digest;
    digest.add(program.game.start, program.game.maxDepth);
    addFlowOf(program.game.variables, digest);
    for (const Action& action : program.game.actions) digest.add(action.name, join(action.keys, " "));
    for (LoopId id = 0; id < program.loops.size(); ++id) {
        const CompiledLoop& loop = program.loops[id];
        digest.add(program.idOf(id), loop.mode, loop.rate, loop.takesCheckpoint);
        addFlowOf(program.game.loops[id].variables, digest);
        for (const TransitionId rule : program.rulesOf(id)) addFlowOf(program.transition(rule), digest);
    }
    return concat(digest.value());
}

bool fitsALine(std::string_view name) {
    return !trimmed(name).empty() &&
           name.find_first_of(std::string_view("\r\n\0", 3)) == std::string_view::npos &&
           !firstInvalidByte(name);
}

std::int64_t stepCount(const Play& play) {
    std::int64_t count = 0;
    for (const play::Instruction& instruction : play.instructions) {
        if (const auto* step = std::get_if<play::Steps>(&instruction.action)) count += step->count;
    }
    return count;
}

Play truncated(Play play, std::int64_t steps) {
    play.effects.eraseIf([&](const StepEffect& effect) { return effect.step > steps; });
    SharedList<play::Instruction> kept;
    for (play::Instruction instruction : play.instructions) {
        if (steps == 0 && !actsBetweenSteps(instruction.action)) break;
        auto* step = std::get_if<play::Steps>(&instruction.action);
        const bool isCutShort = step && step->count > steps;
        if (isCutShort) step->count = steps;
        if (step) steps -= step->count;
        kept.append(std::move(instruction));
        if (isCutShort) break;
    }
    play.instructions = std::move(kept);
    return play;
}

std::string playLines(const Play& play) {
    std::string lines = concat("seed ", play.seed.value_or(0), "\n", play.runsBodies ? "" : "no-scripts\n",
                               play.isRecording ? "recording\n" : "");
    if (!play.graph.empty()) lines += concat("graph ", play.graph, "\n");
    for (const std::string& body : play.bodies) lines += concat("body ", body, "\n");
    for (const auto& [name, value] : play.saved) {
        lines += name == checkpointName ? concat("checkpoint ", toText(value), "\n")
                                        : concat("saved ", name, " ", toJson(value), "\n");
    }
    if (!play.startStack.empty()) lines += concat("start-at ", play.startStack, "\n");
    for (const auto& [key, value] : play.stored) lines += storedLine(key, value);
    for (const play::Instruction& instruction : play.instructions) lines += playLines(instruction.action);
    return lines;
}

std::string playLines(const play::Operation& operation) {
    return std::visit(OperationWriter(), operation) + "\n";
}

std::string storedLine(std::string_view key, std::string_view value) {
    return concat("stored ", percentEncoded(key), "=", percentEncoded(value), "\n");
}

}  // namespace loopgraph
