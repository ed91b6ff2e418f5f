#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/play/play_file.hpp"
#include "core/runtime/run.hpp"

namespace loopgraph {

enum class PlaybackMode : std::uint8_t {
    Strict,           ///< It ends at a line that fails, and where it differs from a recording.
    PastDifferences,  ///< It ends only at a line that fails.
    InputOnly,        ///< Nothing is checked, for a play under another game or timing.
};

/// Carries the instructions of a play out on a run, a step at a time. Both must outlive it.
class Playback {
public:
    Playback(const Play& play, Run& run, PlaybackMode mode = PlaybackMode::Strict)
        : play_(play), run_(run), mode_(mode) {}

    /// Carries out the lines before the next step, and says how long that step takes at the game's own
    /// speed. Nothing once the file has ended or failed. Asking again does no harm.
    std::optional<Microseconds> prepareStep();

    /// Takes the step that prepareStep() has announced.
    void step();

    /// All that is left, as fast as it goes. Input after the last step stays in the run's queue.
    void finish();

    /// The line that ended the run, as `FILE:LINE: cause`.
    const std::optional<std::string>& failure() const { return failure_; }

private:
    /// Each says whether the instruction is done; if not, it wants a step.
    bool execute(const Input& input);
    bool execute(const play::Steps& step) const;
    bool execute(const play::StepUntil& until);
    bool execute(const play::Set& set);
    bool execute(const play::Quit& quit);
    bool execute(const play::Relaunch& relaunch);
    bool execute(const play::Raise& raise);
    bool execute(const play::Put& put);
    bool execute(const play::Restore& restore);
    bool execute(const play::ForceLuck& luck);
    bool execute(const play::Expect& expect);
    bool execute(const play::ExpectStack& expected);

    void queueInput();
    std::optional<Microseconds> statedDt() const;
    std::string describeStack() const;
    void fail(std::string_view cause, int line = 0);

    const Play& play_;
    Run& run_;
    PlaybackMode mode_;
    std::vector<Input> input_;  // For the next step. It waits here, as a debugger may not take that step.
    std::size_t next_ = 0;
    std::int64_t stepsTaken_ = 0;  // By the instruction at hand.
    std::optional<std::string> failure_;
};

}  // namespace loopgraph
