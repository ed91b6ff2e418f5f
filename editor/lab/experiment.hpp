#pragma once

#include <array>
#include <deque>

#include "core/format/source.hpp"
#include "editor/lab/simulated_machine.hpp"

namespace loopgraph::lab {

struct ExperimentSetup {
    Game game;  ///< It must have no errors.
    std::shared_ptr<const Files> files;
    std::optional<TimingMode> mode;  ///< For every loop. Nothing leaves each its own.
    std::array<Hardware, 2> hardware{Hardware::Fast, Hardware::Slow};
    std::optional<Source> playFile;  ///< Nothing gives a tap at a steady beat.
    Bodies bodies{};
};

/// Three stages that follow each other for ever.
Game builtInGame();

class InputSchedule;

/// One game on two machines, with the same input, under a clock that is made up.
class Experiment {
public:
    /// What has not been compared yet is kept, so there must be an end.
    static constexpr Microseconds longest = std::chrono::minutes(10);

    /// Throws FileError if the play file does not fit the game.
    explicit Experiment(const ExperimentSetup& setup);
    ~Experiment();

    void advance(Microseconds time);
    /// Goes to both machines now. Under `fixed` it goes to the same step of both.
    void give(const Input& input);

    Microseconds now() const { return now_; }
    bool isOver() const;
    const SimulatedMachine& machine(std::size_t side) const { return *machines_[side]; }

    /// For how many steps, from the first, the game and the ball have been just the same on both.
    std::int64_t stepsAgreed() const { return stepsAgreed_; }
    /// Whether they differed in the step after those.
    bool hasDiverged() const { return hasDiverged_; }

private:
    void compare(std::size_t side);

    std::unique_ptr<InputSchedule> schedule_;
    std::array<std::unique_ptr<SimulatedMachine>, 2> machines_;
    std::array<std::deque<std::uint64_t>, 2> uncompared_;
    Microseconds now_{};
    std::int64_t stepsAgreed_ = 0;
    bool hasDiverged_ = false;
};

}  // namespace loopgraph::lab
