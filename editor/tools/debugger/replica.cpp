#include "editor/tools/debugger/replica.hpp"

namespace loopgraph {
namespace {

RunOptions optionsOf(const ReplaySetup& setup, const Tape& tape, RunObserver* observer) {
    RunOptions options;
    options.seed = tape.seed;
    options.saved = tape.saved;
    options.store = std::make_shared<ScratchStore>(tape.stored);
    options.files = setup.files;
    options.runBodies = setup.runBodies;
    options.observers = {observer};
    return options;
}

/// Under a changed game an old assignment may mean nothing, and is then passed over.
template <class Work>
void unlessItFails(Work work) {
    try {
        work();
    } catch (const EvaluationError&) {
        return;
    }
}

}  // namespace

Replica::Replica(const ReplaySetup& setup, const Tape& tape, RunObserver* watcher)
    : watcher_(watcher),
      production(setup.program, optionsOf(setup, tape, this), FrameBuilder::Closing::Screen) {
    catchUp(tape);
}

void Replica::catchUp(const Tape& tape) {
    for (; next_ < tape.entries.size() && tape.entries[next_].afterStep == step(); ++next_) {
        const auto* set = std::get_if<play::Set>(&tape.entries[next_].what);
        if (!set) break;
        unlessItFails([&] { production.run.assign(set->assignment); });
    }
}

Microseconds Replica::nextDuration(const Tape& tape) const {
    std::optional<Microseconds> dt = dt_;
    for (std::size_t i = next_; i < tape.entries.size() && tape.entries[i].afterStep == step(); ++i) {
        if (const auto* changed = std::get_if<std::optional<Microseconds>>(&tape.entries[i].what))
            dt = *changed;
    }
    return dt.value_or(periodOf(run().top().rate));
}

void Replica::playStep(const Tape& tape) {
    catchUp(tape);
    for (; next_ < tape.entries.size() && tape.entries[next_].afterStep == step(); ++next_) {
        const auto& what = tape.entries[next_].what;
        if (const auto* input = std::get_if<Input>(&what)) production.run.queue(*input);
        if (const auto* dt = std::get_if<std::optional<Microseconds>>(&what)) dt_ = *dt;
    }
    unlessItFails([&] { production.run.step(dt_); });
    catchUp(tape);
}

void Replica::skipStep(const Tape& tape, std::int64_t goal) {
    constexpr std::int64_t stepsThatMayShow = 4;
    playStep(tape);
    if (!run().isRunning() || step() == goal) return;
    if (!hasSaid_ && run().top().mode != TimingMode::Command && goal - step() > stepsThatMayShow) return;
    // At time 0, so that captions are long gone when the picture is seen.
    production.frameBuilder.setEager(true);
    production.frameBuilder.compose(production.run, 1, Microseconds(0));
    hasSaid_ = false;
}

void Replica::record(Tape& tape, Tape::Entry entry) {
    tape.entries.append(std::move(entry));
    next_ = tape.entries.size();
}

void Replica::recordDt(Tape& tape, std::optional<Microseconds> dt) {
    if (std::exchange(dt_, dt) != dt) record(tape, {step() - 1, dt});
}

void Replica::cut(Tape& tape) const {
    std::size_t index = 0;
    tape.entries.eraseIf([&](const Tape::Entry&) { return index++ >= next_; });
    tape.length = step();
}

void Replica::happened(const TraceEvent& traceEvent) {
    if (traceEvent.kind == TraceEvent::Kind::Say) hasSaid_ = true;
    if (watcher_) watcher_->happened(traceEvent);
}

void Replica::took(const Input& input) {
    if (watcher_) watcher_->took(input);
}

void Replica::assigned(std::string_view assignment) {
    if (watcher_) watcher_->assigned(assignment);
}

void Replica::stepped(std::optional<Microseconds> dt) {
    if (watcher_) watcher_->stepped(dt);
}

}  // namespace loopgraph
