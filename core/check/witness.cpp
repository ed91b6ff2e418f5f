#include "core/check/witness.hpp"

#include <set>
#include <utility>

#include "core/model/text.hpp"
#include "core/play/playback.hpp"

namespace loopgraph::search {
namespace {

/// Lines of a play file, of which the last is a `step`.
struct Passage {
    std::string lines;
    std::int64_t steps;
};

/// Thrown where a play file cannot say what is needed.
struct Unspeakable {};

std::optional<std::string> literalFor(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (!text) return toText(value);
    const std::string_view quote = text->find('\'') == std::string::npos ? "'" : "\"";
    if (text->find_first_of(concat(quote, "\r\n")) != std::string::npos) return std::nullopt;
    return concat(quote, *text, quote);
}

/// Spells moves as lines. A loop's clock runs only in a step that ends with that loop still on top. So while
/// a timer runs, inputs share a step with the next change of the stack, or with the wait for that timer.
class Speller {
public:
    explicit Speller(const Program& program) : program_(program) {}

    std::vector<Passage> spell(const Walk& walk) && {
        for (const Walk::Step& step : walk.steps()) add(step);
        if (isStepOwed_) endPassage(1);
        return std::move(passages_);
    }

private:
    void add(const Walk::Step& step) {
        const Move& move = step.move;
        const bool waits = step.top.waiting != StackFrame::Pending::Nothing;
        for (const Write& write : move.writes)
            lines_ += concat(waits ? "set " : "write ", assignment(write), "\n");
        if (move.event && move.event->kind == Event::Kind::Timer) return waitFor(move.event->symbol, step);
        if (move.event && !waits) lines_ += lineFor(*move.event);
        isStepOwed_ = true;
        if (move.changedStack || move.fault || (!step.timerRuns && !waits)) endPassage(1);
    }

    std::string lineFor(const Event& event) const {
        if (event.kind == Event::Kind::Key)
            return concat("tap ", nameOf(static_cast<Key>(event.symbol)), "\n");
        const std::string text = textFor(event.symbol);
        if (event.kind == Event::Kind::Command) return playLines(Input::command(text));
        return playLines(event.kind == Event::Kind::Choice ? Input::choice(text) : Input::signal(text));
    }

    std::string textFor(TextId id) const {
        if (id < program_.texts.size()) return std::string(program_.texts[id]);
        std::string text =
            id == Event::any ? "anything else" : concat("other ", id - program_.texts.size() + 1);
        while (program_.texts.find(text)) text += "!";
        return text;
    }

    std::string assignment(const Write& write) const {
        const Declaration& variable = *write.slot.declaration;
        Value value = std::int64_t{write.value};
        if (variable.type == ValueType::Boolean) value = write.value != 0;
        if (variable.type == ValueType::Text) value = textFor(write.value);
        const auto literal = literalFor(value);
        if (!literal) throw Unspeakable();
        return concat(program_.variables.names()[variable.name], " = ", *literal);
    }

    void waitFor(TimerId timer, const Walk::Step& step) {
        clocks_.resize(step.depth);
        std::int64_t& clock = clocks_.back();
        if (step.top.firstUnspent == 0) clock = 0;
        const CompiledLoop& loop = program_.loops[step.top.loop];
        const std::int64_t due = program_.timerMicroseconds[timer];
        const auto stepsFor = [](std::int64_t amount, std::int64_t each) {
            const std::int64_t steps = amount <= 0 ? 1 : (amount - 1) / each + 1;
            if (steps > play::mostStepsInALine) throw Unspeakable();
            return steps;
        };
        if (!usesRealTime(loop.mode)) {
            if (due / 1'000'000 > play::mostStepsInALine) throw Unspeakable();
            const std::int64_t steps = stepsFor(due * loop.rate - clock * 1'000'000, 1'000'000);
            clock += steps;
            return endPassage(steps);
        }
        const std::int64_t left = std::max<std::int64_t>(due - clock, 0);
        const std::int64_t dt =
            loop.mode == TimingMode::Variable ? std::min(left, longestFrame.count()) : left;
        const std::int64_t steps = stepsFor(left, dt);
        clock += steps * dt;
        endPassage(steps, dt);
    }

    void endPassage(std::int64_t steps, std::optional<std::int64_t> dt = std::nullopt) {
        lines_ += concat("step", steps > 1 || dt ? concat(" ", steps) : "", dt ? concat(" ", *dt) : "", "\n");
        passages_.push_back({std::exchange(lines_, {}), steps});
        isStepOwed_ = false;
    }

    const Program& program_;
    std::vector<Passage> passages_;
    std::string lines_;
    bool isStepOwed_ = false;
    std::vector<std::int64_t> clocks_;  // By level; in steps, or in microseconds where `dt` is real time.
};

/// Notes what a replay does.
class Watcher final : public RunObserver {
public:
    std::vector<TransitionId> fired;

    void happened(const TraceEvent& traceEvent) override {
        if (traceEvent.kind == TraceEvent::Kind::Fire) fired.push_back(traceEvent.rule);
        if (traceEvent.kind == TraceEvent::Kind::Set) assigned_.emplace(traceEvent.name);
    }

    /// Lines that expect what has changed since the last call.
    std::string expectations(const Run& run) {
        std::string lines;
        if (std::exchange(stackChanges_, run.stackChanges()) != run.stackChanges()) {
            lines = concat(trimmed(concat("expect-stack ", join(run.stackIds(), " "))), "\n");
        }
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

/// The last step may carry on beyond the walk.
bool agree(const Walk& walk, const Run& run, const std::vector<TransitionId>& fired) {
    const std::vector<TransitionId> wanted = rulesFiredBy(walk);
    if (fired.size() < wanted.size() || !std::equal(wanted.begin(), wanted.end(), fired.begin()))
        return false;
    if (walk.steps().empty() || !walk.steps().back().move.fault) return true;
    return run.halt() && run.halt()->code == wordFor(walk.steps().back().move.fault->code);
}

std::optional<PlayFile> replay(const std::shared_ptr<const Program>& program, const Walk& walk,
                               Expectations expectations, Budget& budget) {
    const std::vector<Passage> passages = Speller(*program).spell(walk);
    std::string text;
    for (const Passage& passage : passages) text += passage.lines;
    const Play play = readPlay(Source("witness", text), *program);
    Watcher watcher;
    Run run(program, {.runBodies = false, .observers = {&watcher}});
    Playback playback(play, run);
    text.clear();
    for (const Passage& passage : passages) {
        for (std::int64_t step = 0; step < passage.steps && playback.prepareStep(); ++step) {
            budget.tick();
            playback.step();
        }
        text += passage.lines;
        if (expectations == Expectations::With) text += watcher.expectations(run);
    }
    if (playback.failure() || !agree(walk, run, watcher.fired)) return std::nullopt;
    return PlayFile{text, run.halt().has_value()};
}

}  // namespace

std::optional<PlayFile> playFileFor(const std::shared_ptr<const Program>& program, const Walk& walk,
                                    Expectations expectations, Budget& budget) {
    try {
        return replay(program, walk, expectations, budget);
    } catch (const Unspeakable&) {
        return std::nullopt;
    } catch (const FileError&) {
        return std::nullopt;  // It is past a limit of play files.
    }
}

}  // namespace loopgraph::search
