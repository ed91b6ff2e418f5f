#include "core/play/recorder.hpp"

#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {

Recorder::Recorder(Play start, Output output) : play_(std::move(start)), output_(std::move(output)) {
    if (output_) output_(playLines(play_), "");
}

Play Recorder::play() const {
    Play all = play_;
    if (steps_.count > 0) all.instructions.append({0, steps_});
    return all;
}

void Recorder::add(play::Operation operation) {
    closeStepLine();
    append(std::move(operation));
    flush();
}

void Recorder::extend(const Play& more) {
    for (const play::Instruction& instruction : more.instructions) add(instruction.action);
    for (const StepEffect& effect : more.effects) play_.effects.append(effect);
    play_.stored.insert(more.stored.begin(), more.stored.end());
}

void Recorder::stepping(std::optional<Microseconds> dt) {
    if (dt != steps_.dt || steps_.count == play::mostStepsInALine) closeStepLine();
    steps_ = {steps_.count + 1, dt};
    isInStep_ = true;
    endsWithWrite_ = false;
    flush();
}

void Recorder::took(const Input& input) {
    const bool isNamed = input.kind == InputKind::Choice || input.kind == InputKind::Signal;
    if (isNamed && !fitsALine(input.text)) return;
    // The input goes before the step that is running, which therefore gets a line of its own.
    --steps_.count;
    closeStepLine();
    // Writes in a row would be read back as one event.
    const bool isWrite = input.kind == InputKind::Write;
    if (std::exchange(endsWithWrite_, isWrite) && isWrite) append(play::Steps{0});
    Input recorded = input;
    if (recorded.line == 0) recorded.line = play::alreadyTranslated;
    append(std::move(recorded));
    steps_.count = 1;
    flush();
}

void Recorder::caused(const StepEffect& effect) {
    if (output_) effects_ += concat("> ", effect.step, " ", effect.text, "\n");
    if (!isInStep_) stepped({});
}

void Recorder::usedStore(std::string_view key, std::optional<std::string_view> valueRead) {
    if (knownKeys_.find(key)) return;
    knownKeys_.add(key);
    if (!valueRead) return;
    if (output_) {
        unwritten_ += storedLine(key, *valueRead);
    } else {
        play_.stored.emplace(key, *valueRead);
    }
    flush();
}

void Recorder::stepped(std::optional<Microseconds> /*dt*/) {
    isInStep_ = false;
    if (effects_.empty()) return;
    closeStepLine();
    unwritten_ += std::exchange(effects_, {});
    flush();
}

void Recorder::assigned(std::string_view assignment) {
    add(play::Set{std::string(assignment)});
}

void Recorder::quitting() {
    add(play::Quit{});
}

void Recorder::append(play::Operation operation) {
    if (output_) {
        unwritten_ += playLines(operation);
    } else {
        play_.instructions.append({0, std::move(operation)});
    }
}

void Recorder::closeStepLine() {
    if (steps_.count > 0) append(steps_);
    steps_.count = 0;
}

void Recorder::flush() {
    if (output_) output_(std::exchange(unwritten_, {}), steps_.count > 0 ? playLines(steps_) : "");
}

}  // namespace loopgraph
