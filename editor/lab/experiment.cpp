#include "editor/lab/experiment.hpp"

#include <bit>

#include "core/format/game_reader.hpp"
#include "core/play/playback.hpp"

namespace loopgraph::lab {

using namespace std::chrono_literals;

/// The input that both machines get, made as far ahead as either has come.
class InputTape {
public:
    virtual ~InputTape() = default;

    virtual RunOptions options() const = 0;

    const TimedInput* at(std::size_t number, Microseconds time) {
        if (number == inputs_.size()) extendPast(time);
        return number < inputs_.size() && inputs_[number].time <= time ? &inputs_[number] : nullptr;
    }

protected:
    virtual void extendPast(Microseconds time) = 0;

    std::vector<TimedInput> inputs_;
};

namespace {

class SteadyBeat final : public InputTape {
public:
    explicit SteadyBeat(const Setup& setup)
        : files_(setup.files), types_(setup.mode == TimingMode::Command) {}

    RunOptions options() const override { return {.files = files_}; }

private:
    void extendPast(Microseconds /*time*/) override {
        last_ += 2300ms;
        if (types_) return inputs_.push_back({last_, Input::command("turn")});
        const Key space = *keyNamed("Space");
        inputs_.push_back({last_, Input::press(space)});
        inputs_.push_back({last_ + 150ms, Input::release(space)});
    }

    std::shared_ptr<const Files> files_;
    bool types_;
    Microseconds last_{};
};

/// Without what is not input. Its expectations are about the game's own timing.
Play inputOf(Play play) {
    std::erase_if(play.instructions, [](const play::Instruction& line) {
        return std::holds_alternative<play::Expect>(line.action) ||
               std::holds_alternative<play::ExpectStack>(line.action);
    });
    for (play::Instruction& line : play.instructions) {
        if (const auto* set = std::get_if<play::Set>(&line.action))
            line.action = Input::write(set->assignment);
    }
    return play;
}

/// A play file counts steps. Played under the game's own timing, it tells when each input comes.
class TimedPlay final : public InputTape, private RunObserver {
public:
    TimedPlay(const Setup& setup, const std::shared_ptr<const Program>& program)
        : files_(setup.files),
          play_(inputOf(readPlay(*setup.playFile, *program))),
          run_(program, observedOptions()),
          playback_(play_, run_),
          time_(program->loops[program->start]) {}

    RunOptions options() const override {
        RunOptions options = optionsFor(play_);
        options.files = files_;
        return options;
    }

private:
    RunOptions observedOptions() {
        RunOptions observed = options();
        observed.observers = {this};
        return observed;
    }

    void extendPast(Microseconds time) override {
        while (time_.now() <= time && playback_.prepareStep()) playback_.step();
    }

    void took(const Input& input) override { inputs_.push_back({time_.now(), input}); }
    void stepped(std::optional<Microseconds> elapsed) override { time_.count(run_, elapsed); }

    std::shared_ptr<const Files> files_;
    Play play_;
    Run run_;
    Playback playback_;
    GameTime time_;
};

Game under(std::optional<TimingMode> mode, Game game) {
    for (std::size_t i = 0; mode && i < game.loops.size(); ++i)
        game.loops.update(i, [&](Loop& loop) { loop.timing.mode = mode; });
    return game;
}

}  // namespace

Game builtInGame() {
    return readGame(Source("built-in", R"({"format": "loopgraph", "version": 1, "start": "meadow", "loops": [
        {"id": "meadow", "transitions": [{"on": {"after": 8}, "do": "replace", "to": "cave"}]},
        {"id": "cave", "transitions": [{"on": {"after": 8}, "do": "replace", "to": "castle"}]},
        {"id": "castle", "transitions": [{"on": {"after": 8}, "do": "replace", "to": "meadow"}]}]})"));
}

Experiment::Experiment(const Setup& setup) {
    if (setup.playFile) {
        tape_ = std::make_unique<TimedPlay>(setup, compile(setup.game));
    } else {
        tape_ = std::make_unique<SteadyBeat>(setup);
    }
    const std::shared_ptr<const Program> program = compile(under(setup.mode, setup.game));
    for (const unsigned side : {0U, 1U}) {
        machines_[side] = std::make_unique<SimulatedMachine>(
            program, tape_->options(), setup.hardware[side], side + 1,
            [this](std::size_t number, Microseconds time) { return tape_->at(number, time); },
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
               return each->isRunning() || (!each->pictures().empty() && each->pictures().back().end > now_);
           });
}

void Experiment::compare(std::size_t side) {
    if (hasParted_) return;
    const Point ball = machine(side).probe().position;
    uncompared_[side].push_back(machine(side).run().hash() ^ std::bit_cast<std::uint64_t>(ball.x) ^
                                std::rotl(std::bit_cast<std::uint64_t>(ball.y), 32));
    auto& [left, right] = uncompared_;
    if (left.empty() || right.empty()) return;
    hasParted_ = left.front() != right.front();
    if (!hasParted_) ++stepsAgreed_;
    left.pop_front();
    right.pop_front();
}

}  // namespace loopgraph::lab
