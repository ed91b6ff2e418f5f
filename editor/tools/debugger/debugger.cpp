#include "editor/tools/debugger/debugger.hpp"

#include "core/model/describe.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

using namespace std::chrono_literals;

constexpr Microseconds stintOfWork = 40ms;

Microseconds scaled(Microseconds time, double factor) {
    return std::chrono::ceil<Microseconds>(
        std::min<std::chrono::duration<double, std::micro>>(time * factor, 1'000'000h));
}

bool isModifierPress(const Input& input) {
    const std::string_view key = input.kind == Input::Kind::Press ? nameOf(input.key) : "";
    return key == "Shift" || key == "Ctrl" || key == "Alt" || key == "Meta";
}

bool isOnlyAnyKey(const Run& run, Key key) {
    if (!run.isRunning()) return false;
    std::set<Event> triggers;
    run.program().forEachListener(run.state().stack.back().loop,
                                  [&](const Listener& listener) { triggers.insert(listener.trigger); });
    return triggers.contains({Event::Kind::Key, Event::any}) &&
           !triggers.contains({Event::Kind::Key, static_cast<std::uint32_t>(key)});
}

std::string whereItIs(const TimeMachine& machine, std::int64_t step) {
    const StackChange& mark = machine.journal().markAt(step);
    if (mark.top == none) return "the game is over";
    return concat(cited(machine.setup().program->game.loops[mark.top].shownName()),
                  mark.step == step ? " comes on top" : " stays on top");
}

/// A file for another version of the game may name what this one lacks. The lines before that still play.
Play readAsFarAsPossible(const Source& source, const Program& program, std::string& complaint) {
    try {
        return readPlay(source, program);
    } catch (const FileError& error) {
        complaint = error.what();
        std::string_view rest = source.text();
        for (std::size_t line = 1; line < error.line; ++line) takeLine(rest);
        return readPlay(Source(source.name(), {source.text().data(), rest.data()}), program);
    }
}

}  // namespace

Debugger::Debugger(const ReplaySetup& setup, std::uint64_t seed, RunObserver& observer)
    : observer_(observer), machine_(std::make_unique<TimeMachine>(setup, Tape{seed}, &observer)) {
    machine_->setListener(this);
}

Pace Debugger::advance(Microseconds now) {
    FrameBuilder& frameBuilder = machine_->present()->production.frameBuilder;
    frameBuilder.setEager(paused_ || dwells_);
    if (paused_ || isBusy()) return {};
    const Microseconds time = scaled(now, speed_);
    Pace pace = machine_->isInThePast() ? replay(time)
                                        : pacer_.advance(machine_->run(), time, [&] { return paused_; });
    frameBuilder.setEager(paused_ || dwells_);
    if (paused_) return {.steps = pace.steps};
    if (pace.wakeAt) pace.wakeAt = now + scaled(*pace.wakeAt - time, 1 / speed_);
    return pace;
}

Pace Debugger::replay(Microseconds time) {
    constexpr Microseconds longestWait = 1s;
    constexpr Microseconds dwell = 700ms;
    constexpr int mostStepsInAFrame = 2000;
    Microseconds& played = replayedUntil_.emplace(replayedUntil_.value_or(time));
    Pace pace{.wakeAt = time};
    while (!paused_ && machine_->isInThePast() && pace.steps < mostStepsInAFrame) {
        const Microseconds look = hasFired_ ? dwell : 0ms;
        const Microseconds dt =
            dwells_ ? look : std::min(machine_->present()->nextDuration(machine_->tape()), longestWait);
        if (played + dt > time) {
            pace.wakeAt = played + dt;
            pace.interpolates = !dwells_ && run().top().mode == TimingMode::Fixed;
            if (pace.interpolates) pace.alpha = (time - played) * 1.0 / dt;
            return pace;
        }
        played = std::max(played + dt, time - longestFrame);
        hasFired_ = false;
        machine_->playStep();
        ++pace.steps;
        if (hasFired_) break;
    }
    if (!machine_->isInThePast() && run().isRunning()) {
        machine_->takeOver();
        pacer_.forgetTime();
        if (dwells_)
            breakFor("That is the play. Shift+F10 steps back through it, and F6 plays on from here.");
    }
    return pace;
}

void Debugger::queue(Input input) {
    if (input.kind == Input::Kind::Command) return give(std::move(input));
    // The debugger's own keys begin with a modifier, which must neither cost the tape its future nor count
    // as "any key".
    if (isModifierPress(input) && (paused_ || machine_->isInThePast() || isOnlyAnyKey(run(), input.key)))
        return;
    const bool isDeliberate = input.kind != Input::Kind::Mouse && input.kind != Input::Kind::Release;
    if (isBusy() || (machine_->isInThePast() && (paused_ || !isDeliberate))) return;
    if (machine_->isInThePast()) {
        machine_->takeOver();
        setPaused(false);
    }
    machine_->run().queue(std::move(input));
}

void Debugger::give(Input input) {
    if (isBusy()) return;
    if (machine_->isInThePast()) machine_->takeOver();
    machine_->run().queue(std::move(input));
    if (paused_) stepForward();
}

void Debugger::setPaused(bool paused) {
    paused_ = paused;
    news_.clear();
    pacer_.forgetTime();
    replayedUntil_.reset();
    if (paused) dwells_ = false;
    // The keys that were down at the end of the tape may not be any more.
    if (!paused && !isBusy() && !machine_->isInThePast() && run().isRunning() && !run().wantsStep())
        machine_->takeOver();
}

void Debugger::setSpeed(double speed) {
    speed_ = speed;
    pacer_.forgetTime();
    replayedUntil_.reset();
}

void Debugger::setBreakpoints(Breakpoints breakpoints) {
    breakpoints_ = std::move(breakpoints);
    noteConditions();
}

void Debugger::stepForward() {
    if (isBusy()) return seek(machine_->goal() + 1);
    setPaused(true);
    machine_->isInThePast() ? machine_->playStep() : machine_->run().step();
}

void Debugger::stepBack() {
    seek(machine_->goal() - 1);
}

void Debugger::seek(std::int64_t step) {
    if (successor_) return;
    setPaused(true);
    machine_->seek(step);
    work();
}

void Debugger::seekNextMark() {
    const std::vector<StackChange>& marks = machine_->journal().marks();
    const auto next = std::ranges::upper_bound(marks, machine_->goal(), {}, &StackChange::step);
    seek(next == marks.end() ? machine_->tape().length : next->step);
}

void Debugger::seekPreviousMark() {
    seek(machine_->journal().markAt(machine_->goal() - 1).step);
}

void Debugger::goLive() {
    if (isBusy() || !run().isRunning()) return;
    machine_->takeOver();
    setPaused(false);
}

void Debugger::changeGame(const ReplaySetup& setup) {
    opening_.reset();
    successor_ = std::make_unique<TimeMachine>(setup, machine_->tape());
    successor_->seek(machine_->goal());
    machine_->cancelJourney();
    work();
}

void Debugger::open(const ReplaySetup& setup, const Source& playFile, Opening opening) {
    unreadLine_.clear();
    opening_ = opening;
    successor_ =
        std::make_unique<TimeMachine>(setup, readAsFarAsPossible(playFile, *setup.program, unreadLine_));
    machine_->cancelJourney();
    work();
}

std::optional<double> Debugger::progress() const {
    const TimeMachine& moving = successor_ ? *successor_ : *machine_;
    if (moving.goal() <= 0) return std::nullopt;
    return static_cast<double>(moving.travelled()) / static_cast<double>(moving.goal());
}

void Debugger::cancelWork() {
    const bool keepsOldGame = successor_ && !opening_;
    successor_.reset();
    machine_->cancelJourney();
    setPaused(true);
    if (keepsOldGame) news_ = "The play goes on under the game as it was. F5 starts the changed one.";
}

void Debugger::work() {
    TimeMachine& moving = successor_ ? *successor_ : *machine_;
    moving.travel(stintOfWork);
    stints_ = moving.isTravelling() ? stints_ + 1 : 0;
    if (moving.isTravelling()) return;
    if (successor_) opening_ ? adoptOpenedPlay() : adoptChangedGame();
    if (machine_->isTravelling()) return work();
    noteConditions();
}

void Debugger::adopt() {
    machine_ = std::move(successor_);
    machine_->setListener(this);
    // Their numbers were the old game's.
    breakpoints_.loops.clear();
    breakpoints_.rules.clear();
    setPaused(paused_);
}

void Debugger::adoptOpenedPlay() {
    paused_ = opening_ == Opening::PausedAtItsEnd;
    adopt();
    const std::optional<Journal::Line>& warning = machine_->journal().firstWarning();
    news_ = machine_->playFailure().value_or(unreadLine_);
    if (warning && warning->text.find(" from line ") != std::string::npos) {
        news_ = concat(warning->text, news_.empty() ? "" : "\n", news_);
    }
    dwells_ = hasFired_ = opening_ == Opening::MoveByMove;
    // By another replica in any case: this one has made no pictures, and has obeyed the file's `quit`.
    machine_->restart(dwells_ ? 0 : machine_->tape().length);
}

void Debugger::adoptChangedGame() {
    const auto parting =
        firstParting(*machine_->setup().program, machine_->journal(), *successor_->setup().program,
                     successor_->journal(), std::min(successor_->goal(), machine_->journal().reached()));
    const std::string before = parting ? whereItIs(*machine_, *parting) : "";
    const bool hadStopped = !run().isRunning();
    adopt();
    if (hadStopped) paused_ = true;
    if (!parting) return;
    breakFor(concat("The changed game parts from the old play in step ", *parting, ": now ",
                    whereItIs(*machine_, *parting), ", where before ", before, "."));
    machine_->seek(*parting);
}

void Debugger::breakFor(const std::string& reason) {
    setPaused(true);
    news_ = reason;
}

const std::string* Debugger::noteConditions() {
    const std::string* met = nullptr;
    conditionsHeld_.resize(breakpoints_.conditions.size());
    for (std::size_t i = 0; i < conditionsHeld_.size(); ++i) {
        bool holds = false;
        try {
            holds = run().variables().evaluate(breakpoints_.conditions[i]) == Value(true);
        } catch (const EvaluationError&) {
            // Its variables are out of reach, so it does not hold.
        }
        if (holds && !conditionsHeld_[i]) met = &breakpoints_.conditions[i];
        conditionsHeld_[i] = holds;
    }
    return met;
}

void Debugger::happened(const TraceEvent& traceEvent) {
    using enum TraceEvent::Kind;
    const Program& program = *machine_->setup().program;
    if (traceEvent.kind == Fire) hasFired_ = true;
    if (traceEvent.kind == Fire && breakpoints_.rules.contains(traceEvent.rule)) {
        breakFor(
            concat("Breakpoint: ", describe(program.game, program.places[traceEvent.rule]), " has fired."));
    }
    if ((traceEvent.kind == Init || traceEvent.kind == Resume) &&
        breakpoints_.loops.contains(traceEvent.loop)) {
        breakFor(concat("Breakpoint: ", cited(traceEvent.name), " has come on top."));
    }
    observer_.happened(traceEvent);
}

void Debugger::stepped(std::optional<Microseconds> /*dt*/) {
    if (const std::string* met = noteConditions())
        breakFor(concat("Breakpoint: ", cited(*met), " has become true."));
    if (machine_->isFull() && !machine_->isInThePast())
        breakFor("The recording is full. Play on from an earlier step, or start afresh with F5.");
}

}  // namespace loopgraph
