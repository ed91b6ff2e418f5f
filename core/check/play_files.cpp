#include <set>
#include <utility>

#include "core/check/playthrough.hpp"
#include "core/model/text.hpp"
#include "core/play/playback.hpp"

namespace loopgraph::search {
namespace {

/// Lines of a play file, of which the last takes that many steps.
struct StepLines {
    std::string lines;
    std::int64_t steps;
};

std::optional<std::string> literalFor(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (!text) return toText(value);
    const std::string_view quote = text->find('\'') == std::string::npos ? "'" : "\"";
    if (text->find_first_of(concat(quote, "\r\n")) != std::string::npos) return std::nullopt;
    return concat(quote, *text, quote);
}

/// Writes moves as lines. A loop's clock runs only in a step that ends with that loop still on top. So while
/// a timer runs, inputs share a step with the next change of the stack, or with the wait for that timer.
class WitnessWriter {
public:
    WitnessWriter(const Program& program, const Playthrough& play) : program_(program) {
        for (const PlayedMove& move : play.moves) add(move);
        if (needsStep_) addStep(1);
        parts.push_back({lines_, 0});
    }

    std::vector<StepLines> parts;

private:
    void add(const PlayedMove& move) {
        const bool isAtRest = move.top.waiting == StackFrame::Pending::Nothing;
        for (const bool outcome : move.luck) lines_ += outcome ? "luck yes\n" : "luck no\n";
        switch (move.kind) {
            case MoveKind::Write:
                for (const ScriptWrite& write : move.writes)
                    lines_ += concat(isAtRest ? "write " : "set ", assignmentFor(write), "\n");
                needsStep_ |= isAtRest;
                break;
            case MoveKind::Event:
                if (move.event.kind == EventKind::Timer) {
                    waitForTimer(move);
                    break;
                }
                if (isAtRest) lines_ += lineFor(move.event);
                needsStep_ = true;
                if (move.changedStack || move.fault || (isAtRest && !move.isTimerRunning)) addStep(1);
                break;
            case MoveKind::Condition:  // It fires in the step of what has made it hold.
            case MoveKind::Close:
                if (needsStep_) addStep(1);
                break;
            case MoveKind::Launch: lines_ += "relaunch\n";
        }
        if (move.changedStack) clocks_.resize(move.keptFrames);
        if (move.tookCheckpoint) checkpointClocks_ = clocks_;
        if (move.changedStack && move.fires && program_.rules[move.rule].verb == Verb::Load)
            clocks_ = checkpointClocks_;
    }

    std::string lineFor(const Event& event) const {
        if (event.kind == EventKind::Key) return concat("tap ", nameOf(static_cast<Key>(event.symbol)), "\n");
        const std::string text = textFor(event.symbol);
        if (event.kind == EventKind::Command) return playLines(Input::command(text));
        return playLines(event.kind == EventKind::Choice ? Input::choice(text) : Input::signal(text));
    }

    std::string textFor(TextId id) const {
        if (id < program_.texts.size()) return std::string(program_.texts[id]);
        std::string text =
            id == Event::any ? "anything else" : concat("other ", id - program_.texts.size() + 1);
        while (program_.texts.find(text)) text += "!";
        return text;
    }

    std::string assignmentFor(const ScriptWrite& write) const {
        const Declaration& variable = *write.variable;
        Value value = std::int64_t{write.value};
        if (variable.type == ValueType::Boolean) value = write.value != 0;
        if (variable.type == ValueType::Text) value = textFor(write.value);
        return concat(program_.variables.names()[variable.name], " = ", literalFor(value).value_or(""));
    }

    void waitForTimer(const PlayedMove& move) {
        clocks_.resize(move.depth);
        std::int64_t& clock = clocks_.back();
        const CompiledLoop& loop = program_.loops[move.top.loop];
        const std::int64_t due = program_.timerMicroseconds[move.event.symbol];
        const auto stepsFor = [](std::int64_t time, std::int64_t each) {
            return time <= 0 ? 1 : (time - 1) / each + 1;
        };
        if (!usesRealTime(loop.mode)) {
            // A longer wait could overflow, and no play file can hold this one either.
            const std::int64_t wait = std::min(due, (play::mostStepsInALine + 1) * 1'000'000);
            const std::int64_t steps = stepsFor(wait * loop.rate - clock * 1'000'000, 1'000'000);
            clock += steps;
            return addStep(steps);
        }
        const std::int64_t left = std::max<std::int64_t>(due - clock, 0);
        const std::int64_t dt =
            loop.mode == TimingMode::Variable ? std::min(left, longestFrame.count()) : left;
        clock += stepsFor(left, dt) * dt;
        addStep(stepsFor(left, dt), dt);
    }

    void addStep(std::int64_t steps, std::optional<std::int64_t> dt = std::nullopt) {
        lines_ += concat("step", steps > 1 || dt ? concat(" ", steps) : "", dt ? concat(" ", *dt) : "", "\n");
        parts.push_back({std::exchange(lines_, {}), steps});
        needsStep_ = false;
    }

    const Program& program_;
    std::string lines_;
    bool needsStep_ = false;
    std::vector<std::int64_t> clocks_;  // By depth; in steps, or in microseconds where `dt` is real time.
    std::vector<std::int64_t> checkpointClocks_;
};

class WitnessObserver final : public RunObserver {
public:
    std::vector<TransitionId> fired;

    void happened(const TraceEvent& traceEvent) override {
        if (traceEvent.kind == TraceKind::Fire) fired.push_back(traceEvent.rule);
        if (traceEvent.kind == TraceKind::Set) assigned_.emplace(traceEvent.name);
    }

    /// Lines that expect what has changed since the last call.
    std::string expectations(const Run& run) {
        std::string lines;
        if (std::exchange(stackChanges_, run.stackChanges()) != run.stackChanges())
            lines = concat(trimmed(concat("expect-stack ", join(run.stackIds(), " "))), "\n");
        for (const std::string& name : std::exchange(assigned_, {})) {
            const std::optional<Value> value = run.variables().get(name);
            const auto literal = value ? literalFor(*value) : std::nullopt;
            if (!literal || literal->size() > limits::expressionLength / 2) continue;
            lines += concat("expect ", name, " == ", *literal, "\n");
        }
        return lines;
    }

private:
    std::set<std::string> assigned_;
    std::int64_t stackChanges_ = 0;
};

}  // namespace

std::optional<GeneratedPlay> playFileFor(const Program& program, const Playthrough& play,
                                         Expectations expectations, Budget& budget) try {
    const std::vector<StepLines> parts = WitnessWriter(program, play).parts;
    std::string text;
    for (const StepLines& part : parts) text += part.lines;
    const Play file = readPlay(Source("witness", std::exchange(text, {})), program);
    WitnessObserver observer;
    // The program outlives the run, which therefore need not own it.
    Run run({std::shared_ptr<void>(), &program}, {.runBodies = false, .observers = {&observer}});
    Playback playback(file, run);
    for (const StepLines& part : parts) {
        for (std::int64_t step = 0; step < part.steps && playback.prepareStep(); ++step) {
            budget.tick();
            playback.step();
        }
        text += part.lines;
        if (expectations == Expectations::With && part.steps > 0) text += observer.expectations(run);
    }
    playback.finish();
    // The last step may fire more transitions than the play has.
    const std::vector<TransitionId> wanted = play.firedRules();
    if (playback.failure() || std::ranges::mismatch(wanted, observer.fired).in1 != wanted.end())
        return std::nullopt;
    const std::optional<Code> fault = play.moves.empty() ? std::nullopt : play.moves.back().fault;
    if (fault && (!run.halt() || run.halt()->code != wordFor(*fault))) return std::nullopt;
    return GeneratedPlay{text, run.halt().has_value()};
} catch (const FileError&) {
    return std::nullopt;  // The reader has refused a wait that is too long, or a text without a literal.
}

}  // namespace loopgraph::search
