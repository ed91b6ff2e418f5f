#include "editor/lab/experiment.hpp"

#include <bit>

#include "core/format/game_reader.hpp"
#include "editor/tools/debugger/body_crash.hpp"

namespace loopgraph::lab {

using namespace std::chrono_literals;

/// The input that both machines get, made as far ahead as either has come. Without a play file it is a steady
/// beat. A play file counts steps, so it is played under the game's own timing to learn when each input
/// comes.
class InputSchedule final : private RunObserver {
public:
    explicit InputSchedule(const ExperimentSetup& setup) : types_(setup.mode == TimingMode::Command) {
        if (!setup.playFile) return;
        const std::shared_ptr<const Program> program = compile(setup.game);
        const Play play = readPlay(*setup.playFile, *program);
        start = {.seed = play.seed,
                 .runsBodies = play.runsBodies,
                 .saved = play.saved,
                 .stored = play.stored,
                 .startStack = play.startStack};
        time_.emplace(program->loops[program->start]);
        session_.emplace(LoadedGame{program, setup.files},
                         SessionOptions{.bodies = setup.bodies,
                                        .play = play,
                                        .playbackMode = PlaybackMode::InputOnly,
                                        .observers = {this},
                                        .bodyMonitor = &bodyMonitor(BodyUse::Other)});
    }

    const TimedInput* at(std::size_t number, Microseconds time) {
        if (number == inputs_.size() && !session_) addBeat();
        while (number == inputs_.size() && time_->now() <= time && session_->step()) {
        }
        return number < inputs_.size() && inputs_[number].time <= time ? &inputs_[number] : nullptr;
    }

    Play start;

private:
    void addBeat() {
        lastBeat_ += 2300ms;
        if (types_) return inputs_.push_back({lastBeat_, Input::command("turn")});
        const Key space = *keyNamed("Space");
        inputs_.push_back({lastBeat_, Input::press(space)});
        inputs_.push_back({lastBeat_ + 150ms, Input::release(space)});
    }

    void took(const Input& input) override { inputs_.push_back({time_->now(), input}); }
    void assigned(std::string_view assignment) override { took(Input::write(std::string(assignment))); }
    void stepped(std::optional<Microseconds> elapsed) override { time_->count(session_->run(), elapsed); }

    bool types_;
    Microseconds lastBeat_{};
    std::vector<TimedInput> inputs_;
    std::optional<GameTime> time_;
    std::optional<Session> session_;
};

namespace {

Game withMode(std::optional<TimingMode> mode, Game game) {
    if (mode) game.loops.updateAll([&](Loop& loop) { loop.timing.mode = mode; });
    return game;
}

}  // namespace

Game builtInGame() {
    return readGame(Source("built-in", R"({"format": "loopgraph", "version": 1, "start": "meadow", "loops": [
        {"id": "meadow", "transitions": [{"on": {"after": 8}, "do": "replace", "to": "cave"}]},
        {"id": "cave", "transitions": [{"on": {"after": 8}, "do": "replace", "to": "castle"}]},
        {"id": "castle", "transitions": [{"on": {"after": 8}, "do": "replace", "to": "meadow"}]}]})"));
}

Experiment::Experiment(const ExperimentSetup& setup) : schedule_(std::make_unique<InputSchedule>(setup)) {
    const DebuggedGame game{{compile(withMode(setup.mode, setup.game)), setup.files}, setup.bodies};
    for (const unsigned side : {0U, 1U}) {
        machines_[side] = std::make_unique<SimulatedMachine>(
            game, schedule_->start, setup.hardware[side], side + 1,
            [this](std::size_t number, Microseconds time) { return schedule_->at(number, time); },
            [this, side] { compare(side); });
    }
}

Experiment::~Experiment() = default;

void Experiment::advance(Microseconds time) {
    if (isOver()) return;
    now_ = std::min(now_ + time, longest);
    for (const auto& each : machines_) each->runUntil(now_);
}

void Experiment::give(const Input& input) {
    const bool isFixed = std::ranges::all_of(machines_, [](const auto& each) {
        return each->isRunning() && each->run().top().mode == TimingMode::Fixed;
    });
    const Microseconds time = isFixed ? std::max(machine(0).gameTime(), machine(1).gameTime()) : 0s;
    for (const auto& each : machines_) each->give({time, input});
}

bool Experiment::isOver() const {
    return now_ == longest || std::ranges::none_of(machines_, [this](const auto& each) {
               return each->isRunning() || (!each->frames().empty() && each->frames().back().end > now_);
           });
}

void Experiment::compare(std::size_t side) {
    if (hasDiverged_) return;
    const Point ball = machine(side).ball().position;
    uncompared_[side].push_back(machine(side).run().hash() ^ std::bit_cast<std::uint64_t>(ball.x) ^
                                std::rotl(std::bit_cast<std::uint64_t>(ball.y), 32));
    auto& [left, right] = uncompared_;
    if (left.empty() || right.empty()) return;
    hasDiverged_ = left.front() != right.front();
    if (!hasDiverged_) ++stepsAgreed_;
    left.pop_front();
    right.pop_front();
}

}  // namespace loopgraph::lab
