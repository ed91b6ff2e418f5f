#include "editor/tools/debugger/debugger.hpp"

#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "editor/tools/debugger/loop_restart.hpp"

namespace loopgraph {

using namespace std::chrono_literals;

namespace {

Microseconds scaled(Microseconds time, double factor) {
    return std::chrono::ceil<Microseconds>(
        std::min<std::chrono::duration<double, std::micro>>(time * factor, 1'000'000h));
}

const std::string& nameOfLoop(const LoopEntry& entry) {
    return entry.program->game.loops[entry.loop].shownName();
}

bool isModifierPress(const Input& input) {
    const std::string_view key = input.kind == InputKind::Press ? nameOf(input.key) : "";
    return key == "Shift" || key == "Ctrl" || key == "Alt" || key == "Meta";
}

bool isOnlyAnyKey(const Run& run, Key key) {
    if (!run.isRunning()) return false;
    std::set<Event> triggers;
    run.program().forEachListener(run.state().stack.back().loop,
                                  [&](const Listener& listener) { triggers.insert(listener.trigger); });
    return triggers.contains({EventKind::Key, Event::any}) &&
           !triggers.contains({EventKind::Key, static_cast<std::uint32_t>(key)});
}

}  // namespace

Debugger::Debugger(const LoadedGame& game, std::uint64_t seed, RunObserver& observer, const Bodies& bodies)
    : observer_(observer),
      latestGame_{game, bodies},
      machine_(std::make_unique<TimeMachine>(latestGame_, Play{.seed = seed}, &observer)) {
    machine_->setListener(this);
}

Pace Debugger::advance(Microseconds now) {
    Session& session = *machine_->present();
    Pace pace;
    if (!paused_ && !isBusy() && !isWatching()) {
        const Microseconds time = scaled(now, speed_);
        pace = isMoveByMove_ ? advanceMoveByMove(time) : session.advance(time, [&] { return paused_; });
        if (pace.wakeAt) pace.wakeAt = now + scaled(*pace.wakeAt - time, 1 / speed_);
        if (session.isPlayingBack() && !machine_->isInThePast() && run().isRunning()) {
            machine_->takeOver();
            pace.wakeAt = now;
        }
    }
    session.sceneBuilder().setShowsCardsAtOnce(paused_ || isMoveByMove_ || isWatching());
    return paused_ ? Pace{.steps = pace.steps} : pace;
}

/// Skips the steps in which nothing fires, and waits after each in which something does.
Pace Debugger::advanceMoveByMove(Microseconds time) {
    constexpr Microseconds wait = 700ms;
    constexpr int mostStepsInAFrame = 2000;
    if (!nextMove_) nextMove_ = time + wait;
    Pace pace;
    for (hasFired_ = false; time >= nextMove_ && !paused_ && !hasFired_ && pace.steps < mostStepsInAFrame &&
                            machine_->isInThePast();
         ++pace.steps) {
        machine_->present()->step();
    }
    if (hasFired_) nextMove_ = time + wait;
    if (!machine_->isInThePast() && run().isRunning())
        pauseBecause("That is the play. Shift+F10 steps back through it, and F6 plays on from here.");
    pace.wakeAt = nextMove_;
    return pace;
}

void Debugger::queue(Input input) {
    if (isWatching()) return;
    if (input.kind == InputKind::Command) return give(std::move(input));
    // A modifier may begin a debugger shortcut, so it must not cut the recording or count as "any key".
    if (isModifierPress(input) && (paused_ || machine_->isInThePast() || isOnlyAnyKey(run(), input.key)))
        return;
    if (isBusy() || (machine_->isInThePast() && (paused_ || !input.isDeliberate()))) return;
    if (machine_->isInThePast()) {
        machine_->takeOver();
        setPaused(false);
    }
    machine_->run().queue(std::move(input));
}

void Debugger::give(Input input) {
    if (isBusy()) return;
    isMoveByMove_ = false;
    if (machine_->isInThePast() || isWatching()) machine_->takeOver();
    machine_->run().queue(std::move(input));
    if (paused_) stepForward();
}

void Debugger::assign(const std::string& assignment) {
    machine_->assign(assignment);
    isMoveByMove_ = false;
    returnPoint_.reset();
}

void Debugger::setPaused(bool paused) {
    paused_ = paused;
    resumesAtReturnPoint_ = !paused;
    message_.clear();
    machine_->present()->resetClock();
    isMoveByMove_ = false;
    if (paused || isBusy() || isWatching() || !run().isRunning()) return;
    returnPoint_.reset();
    // The keys that were down at the end of the recording may not be any more.
    if (!machine_->isInThePast() && !run().wantsStep()) machine_->takeOver();
}

void Debugger::setSpeed(double speed) {
    speed_ = speed;
    machine_->present()->resetClock();
    nextMove_.reset();
}

void Debugger::setBreakpoints(Breakpoints breakpoints) {
    breakpoints_ = std::move(breakpoints);
    updateConditions();
}

void Debugger::stepForward() {
    if (isBusy()) return seek(machine_->goal() + 1);
    setPaused(true);
    if (!machine_->present()->step()) return;
    returnPoint_.reset();
    if (run().stepNumber() == machine_->length() && !isWatching()) machine_->truncate();
}

void Debugger::seek(std::int64_t step) {
    if (replay_) return;
    setPaused(true);
    returnPoint_.reset();
    machine_->seek(step);
    work();
}

void Debugger::seekNextChange() {
    const std::vector<StackChange>& changes = machine_->journal().changes();
    const auto next = std::ranges::upper_bound(changes, machine_->goal(), {}, &StackChange::step);
    seek(next == changes.end() ? machine_->length() : next->step);
}

void Debugger::seekPreviousChange() {
    seek(machine_->journal().changeAt(machine_->goal() - 1).step);
}

void Debugger::goLive() {
    if (isBusy() || !run().isRunning()) return;
    machine_->takeOver();
    setPaused(false);
}

void Debugger::relaunch() {
    if (isBusy() || run().halt()) return;
    setPaused(false);
    returnPoint_.reset();
    machine_->relaunch();
}

void Debugger::changeGame(const LoadedGame& game) {
    latestGame_ = {game, latestGame_.bodies};
    if (isWatching() && !replay_) return rejoinHost(paused_ ? std::optional(machine_->goal()) : std::nullopt);
    if (!returnPoint_) {
        returnPoint_ = {machine_->goal(), machine_->journal(), machine_->present()->entry(),
                        machine_->bookmarks()};
        resumesAtReturnPoint_ = !paused_ && run().isRunning();
    }
    openMode_.reset();
    replayInBackground(
        std::bind_front(replayChangedGame, latestGame_, playFor(*game.program), *returnPoint_));
}

void Debugger::replayInBackground(
    const std::function<BackgroundReplay::Result(BackgroundReplay::Control&)>& job) {
    replay_.emplace(job);
    machine_->cancelSeek();
    work();
}

void Debugger::restartLoop() {
    const LoopEntry& entry = returnPoint_ ? returnPoint_->entry : machine_->present()->entry();
    const Play play = playFor(*latestGame_.program);
    const std::optional<Play> anew = playFromEntry(entry, play, *latestGame_.program);
    if (!anew) {
        return pauseBecause(
            concat(cited(nameOfLoop(entry)),
                   " cannot be restarted: the game no longer allows the stack that it was on."));
    }
    openMode_ = OpenMode::PlayingOnFromItsEnd;
    replayInBackground(std::bind_front(replayToEntry, latestGame_, play, entry, *anew));
}

std::optional<std::string> Debugger::loopLeftBehind() const {
    if (!returnPoint_ || !hasDiverged_ || isBusy()) return std::nullopt;
    return nameOfLoop(returnPoint_->entry);
}

Play Debugger::playFor(const Program& program) const {
    Play play = machine_->play();
    play.startStack = stackAfterEdit(play.startStack, run().program(), program);
    return play;
}

void Debugger::open(const Source& playFile, OpenMode mode) {
    openMode_ = mode;
    returnPoint_.reset();
    replayInBackground(std::bind_front(replayFile, machine_->game(), playFile, mode == OpenMode::MoveByMove));
}

void Debugger::keepPlayIn(const std::string& path) {
    playFile_ = path;
    // The file may hold the play that is being resumed, which must outlast a crash on the way.
    if (!replay_ || !openMode_) machine_->keepPlayIn(path);
}

void Debugger::resume(const Source& keptPlay, std::int64_t step) {
    openMode_ = OpenMode::PausedAtItsEnd;
    replayInBackground(std::bind_front(replayKeptPlay, machine_->game(), keptPlay, step));
}

std::string Debugger::repeatStatus() const {
    const std::optional<std::int64_t> step = machine_->firstUnrepeatedStep();
    if (!step) return "";
    const LoopId top = machine_->journal().changeAt(*step - 1).top;
    return concat("The play does not repeat: step ", *step,
                  top == none ? "" : concat(", in ", cited(run().program().game.loops[top].shownName()), ","),
                  " came out differently the second time. Look for a C++ body that uses a static, the wall "
                  "clock or random numbers of its own.");
}

std::optional<double> Debugger::progress() const {
    if (replay_) return replay_->progress();
    return static_cast<double>(machine_->seekPosition()) / static_cast<double>(machine_->goal() + 1);
}

void Debugger::cancelWork() {
    const bool keepsOldGame = replay_ && !openMode_;
    if (replay_) machine_->keepPlayIn(playFile_);
    replay_.reset();
    machine_->cancelSeek();
    pauseBecause(keepsOldGame ? "The play goes on under the game as it was. F5 starts the changed one." : "");
}

void Debugger::work() {
    constexpr Microseconds slice = 20ms;
    if (!replay_) {
        machine_->continueSeek(slice);
    } else if (auto result = replay_->waitFor(slice)) {
        adopt(std::move(*result));
    }
    workCalls_ = isBusy() ? workCalls_ + 1 : 0;
    if (!isBusy()) updateConditions();
}

void Debugger::replaceMachine(std::unique_ptr<TimeMachine> machine) {
    // Their numbers were the old game's.
    if (&machine->run().program() != &run().program()) {
        breakpoints_.loops.clear();
        breakpoints_.rules.clear();
    }
    machine_ = std::move(machine);
    machine_->setListener(this);
    machine_->keepPlayIn(playFile_);
}

void Debugger::adopt(BackgroundReplay::Result result) {
    replay_.reset();
    replaceMachine(std::move(result.machine));
    hasDiverged_ = !result.message.empty();
    if (openMode_) {
        returnPoint_.reset();
        setPaused(openMode_ == OpenMode::PausedAtItsEnd);
        isMoveByMove_ = openMode_ == OpenMode::MoveByMove;
        nextMove_.reset();
    } else if (run().halt() || !result.message.empty()) {
        paused_ = true;
        isMoveByMove_ = false;
    } else {
        returnPoint_.reset();
        setPaused(!resumesAtReturnPoint_);
    }
    message_ = std::move(result.message);
}

void Debugger::pauseBecause(const std::string& reason) {
    setPaused(true);
    message_ = reason;
}

const std::string* Debugger::updateConditions() {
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

void Debugger::happened(const TraceEvent& event) {
    using enum TraceKind;
    const Program& program = run().program();
    if (event.kind == Fire) hasFired_ = true;
    if (event.kind == Fire && breakpoints_.rules.contains(event.rule)) {
        pauseBecause(
            concat("Breakpoint: ", describe(program.game, program.places[event.rule]), " has fired."));
    }
    if ((event.kind == Init || event.kind == Resume) && breakpoints_.loops.contains(event.loop)) {
        pauseBecause(concat("Breakpoint: ", cited(event.name), " has come on top."));
    }
    observer_.happened(event);
}

void Debugger::stepped(std::optional<Microseconds> /*dt*/) {
    if (const std::string* met = updateConditions())
        pauseBecause(concat("Breakpoint: ", cited(*met), " has become true."));
    if (machine_->isFull() && !isWatching() && !machine_->isInThePast())
        pauseBecause("The recording is full. Play on from an earlier step, or start afresh with F5.");
}

}  // namespace loopgraph
