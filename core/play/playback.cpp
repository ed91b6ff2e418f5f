#include "core/play/playback.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

std::optional<Microseconds> Playback::prepareStep() {
    for (; !failure_ && next_ < play_.instructions.size(); ++next_, stepsTaken_ = 0) {
        try {
            if (std::visit([&](const auto& action) { return execute(action); },
                           play_.instructions[next_].action))
                continue;
            const std::optional<Microseconds> dt = usesRealTime(run_.top().mode) ? statedDt() : std::nullopt;
            return dt.value_or(periodOf(run_.top().rate));
        } catch (const EvaluationError& error) {
            fail(error.what());
        }
    }
    return std::nullopt;
}

void Playback::step() {
    ++stepsTaken_;
    queueInput();
    try {
        run_.step(statedDt());
    } catch (const EvaluationError& error) {
        fail(error.what(), error.line);
    }
}

void Playback::finish() {
    while (prepareStep()) step();
    queueInput();
}

void Playback::queueInput() {
    for (Input& input : input_) run_.queue(std::move(input));
    input_.clear();
}

bool Playback::execute(const Input& input) {
    input_.push_back(input);
    return true;
}

bool Playback::execute(const play::Steps& step) const {
    return stepsTaken_ == step.count || !run_.isRunning();
}

bool Playback::execute(const play::StepUntil& until) {
    const auto failBecause = [&](std::string_view cause) {
        fail(concat(cited(until.loop), " did not come on top", cause, ": ", describeStack(), "."));
    };
    if (!run_.isRunning()) {
        if (stepsTaken_ > 0) failBecause("");
    } else if (run_.program().idOf(run_.state().stack.back().loop) != until.loop) {
        if (stepsTaken_ < play::mostStepsUntil) return false;
        failBecause(concat(" within ", play::mostStepsUntil, " steps"));
    }
    return true;
}

bool Playback::execute(const play::Set& set) {
    if (run_.isRunning()) run_.assign(set.assignment);
    return true;
}

bool Playback::execute(const play::Quit& /*quit*/) {
    run_.quit();
    return true;
}

bool Playback::execute(const play::Relaunch& /*relaunch*/) {
    input_.clear();
    run_.relaunch();
    return true;
}

bool Playback::execute(const play::Raise& raise) {
    run_.raise(raise.signal);
    return true;
}

bool Playback::execute(const play::Put& put) {
    try {
        if (run_.isRunning()) run_.put(put.variable, put.value);
    } catch (const std::invalid_argument& error) {
        fail(error.what());
    }
    return true;
}

bool Playback::execute(const play::Restore& restore) {
    if (run_.halt()) return true;
    std::erase_if(input_, [](const Input& input) { return input.isDeliberate(); });
    try {
        run_.restore(readState(Source("state", restore.state)));
    } catch (const std::runtime_error& error) {
        fail(error.what());
    }
    return true;
}

bool Playback::execute(const play::ForceLuck& luck) {
    run_.queueLuck(luck.outcome);
    return true;
}

bool Playback::execute(const play::Expect& expect) {
    if (std::get<bool>(run_.variables().evaluate(expect.condition))) return true;
    const std::string values = run_.variables().describeNamesIn(expect.condition);
    fail(
        concat("Expected ", cited(expect.condition), ", but ", values.empty() ? "it is false" : values, "."));
    return true;
}

bool Playback::execute(const play::ExpectStack& expected) {
    if (std::ranges::equal(expected.ids, run_.stackIds())) return true;
    const std::string wanted =
        expected.ids.empty() ? "the game to be over" : concat("the stack ", join(expected.ids, " > "));
    fail(concat("Expected ", wanted, ", but ", describeStack(), "."));
    return true;
}

std::optional<Microseconds> Playback::statedDt() const {
    const auto* step = std::get_if<play::Steps>(&play_.instructions[next_].action);
    return step ? step->dt : std::nullopt;
}

std::string Playback::describeStack() const {
    if (run_.state().stack.empty()) return "the game is over";
    return concat(run_.halt() ? "the game has halted with the stack " : "the stack is ",
                  join(run_.stackIds(), " > "));
}

void Playback::fail(std::string_view cause, int line) {
    if (mode_ == PlaybackMode::InputOnly) return;
    failure_ = concat(play_.name, ":", line > 0 ? line : play_.instructions[next_].line, ": ", cause);
}

}  // namespace loopgraph
