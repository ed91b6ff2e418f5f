#include "editor/tools/debugger/time_machine.hpp"

namespace loopgraph {
namespace {

constexpr std::int64_t stepsBetweenNewsForSpares = 64;
/// As Input::line, for what was recorded but comes from no file.
constexpr int fromTheTape = -1;

}  // namespace

TimeMachine::TimeMachine(ReplaySetup setup, Tape tape, RunObserver* listener)
    : setup_(std::move(setup)), tape_(std::move(tape)), listener_(listener), spares_(setup_) {
    present_ = std::make_shared<Replica>(setup_, tape_, static_cast<RunObserver*>(this));
    journal_.closeStep(run());
}

TimeMachine::TimeMachine(ReplaySetup setup, Play play)
    : TimeMachine(std::move(setup), Tape{play.seed.value_or(0), play.saved, play.stored}) {
    play_ = std::move(play);
    playback_.emplace(play_, run());
    traveller_ = present_;
}

TimeMachine::~TimeMachine() {
    // A view may keep it for its last picture.
    present_->setWatcher(nullptr);
}

void TimeMachine::playStep() {
    present_->playStep(tape_);
}

void TimeMachine::cut() {
    cancelJourney();
    present_->cut(tape_);
    journal_.cut(tape_.length);
    spares_.dropPast(tape_.length);
}

void TimeMachine::takeOver() {
    cut();
    const KeySet held = run().input().held();
    for (std::size_t key = 0; key < held.size(); ++key) {
        if (held[key]) run().queue(Input::release(static_cast<Key>(key)));
    }
}

void TimeMachine::assign(const std::string& assignment) {
    run().assign(assignment);
    isInThePast() ? takeOver() : cut();
    present_->record(tape_, {present_->step(), play::Set{assignment}});
}

void TimeMachine::seek(std::int64_t step) {
    goal_ = std::clamp<std::int64_t>(step, 0, tape_.length);
    std::shared_ptr<Replica> best;
    for (const auto& candidate : {traveller_, present_}) {
        if (candidate && candidate->step() <= goal_ && (!best || candidate->step() >= best->step()))
            best = candidate;
    }
    if (auto spare = spares_.take(best ? best->step() : 0, goal_)) best = std::move(spare);
    traveller_ = best ? best : std::make_shared<Replica>(setup_, tape_);
    traveller_->setWatcher(this);
}

void TimeMachine::restart(std::int64_t step) {
    goal_ = step;
    traveller_ = present_;  // So that the listener does not hear of step 0 again.
    traveller_ = std::make_shared<Replica>(setup_, tape_, static_cast<RunObserver*>(this));
}

void TimeMachine::travel(Microseconds allowance) {
    const auto deadline = std::chrono::steady_clock::now() + allowance;
    while (travelOneStep()) {
        if (std::chrono::steady_clock::now() >= deadline) return;
    }
    if (playback_) playFailure_ = playback_->failure();
    playback_.reset();
    traveller_->catchUp(tape_);
    traveller_->production.frameBuilder.endFade();
    if (present_ != traveller_) present_->setWatcher(nullptr);
    present_ = std::move(traveller_);
    spares_.follow(tape_, present_->step(), journal_.reached());
}

bool TimeMachine::travelOneStep() {
    if (playback_) {
        if (!playback_->prepareStep()) return false;
        playback_->step();
    } else {
        if (traveller_->step() >= goal_ || !traveller_->run().isRunning()) return false;
        traveller_->skipStep(tape_, goal_);
    }
    return true;
}

void TimeMachine::cancelJourney() {
    playback_.reset();
    traveller_.reset();
}

void TimeMachine::happened(const TraceEvent& traceEvent) {
    journal_.note(traceEvent);
    if (listener_ && !isTravelling()) listener_->happened(traceEvent);
}

void TimeMachine::took(const Input& input) {
    if (input.line != 0 && !playback_) return;
    Input recorded = input;
    if (recorded.line == 0) recorded.line = fromTheTape;
    active().record(tape_, {active().step() - 1, std::move(recorded)});
}

void TimeMachine::assigned(std::string_view assignment) {
    if (playback_) active().record(tape_, {active().step(), play::Set{std::string(assignment)}});
}

void TimeMachine::stepped(std::optional<Microseconds> dt) {
    Replica& replica = active();
    if (replica.step() > tape_.length) {
        replica.recordDt(tape_, dt);
        tape_.length = replica.step();
    }
    journal_.closeStep(replica.run());
    if (isTravelling()) return;
    if (replica.step() % stepsBetweenNewsForSpares == 0)
        spares_.follow(tape_, replica.step(), journal_.reached());
    if (listener_) listener_->stepped(dt);
}

}  // namespace loopgraph
