#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/play/play_file.hpp"
#include "core/runtime/run.hpp"

namespace loopgraph {

struct StackChange {
    std::int64_t step;
    TransitionId rule;  ///< `none` for a launch of the game.
    LoopId top;         ///< `none` once the game is over.
    std::size_t height;
    std::int64_t number = 0;          ///< As Run::stackChanges() counts.
    std::vector<LoopId> loaded = {};  ///< The whole stack, if a checkpoint has been loaded.
};

/// What has come of a play so far: its changes of the stack, and the latest lines of its trace.
/// Steps that are played again are not noted again.
class Journal {
public:
    static constexpr std::size_t mostLines = 10'000;

    struct Line {
        std::int64_t step;
        TraceKind kind;
        std::string text;
        bool operator==(const Line&) const = default;
    };

    void note(const TraceEvent& event);
    /// After each step, the 0th too.
    void closeStep(const Run& run);
    /// It belongs to the step that it follows, as a `set` does. `word` is that of its line.
    void noteRelaunch(const Run& run, std::string_view word);
    void truncate(std::int64_t step);

    std::int64_t lastStep() const { return lastStep_; }
    const std::vector<StackChange>& changes() const { return changes_; }
    const std::deque<Line>& lines() const { return lines_; }
    /// The last one at or before that step.
    const StackChange& changeAt(std::int64_t step) const;

private:
    /// False if the stack has not changed since the last change that is noted.
    bool noteChange(const Run& run, TransitionId rule);

    std::vector<StackChange> changes_;
    std::deque<Line> lines_;
    std::int64_t lastStep_ = -1;
    TransitionId lastFired_ = none;
};

/// The first step that both journals have, and in which the two games have different loops on top.
std::optional<std::int64_t> firstDifference(const Program& a, const Journal& ofA, const Program& b,
                                            const Journal& ofB);

/// The play, as far as the run has come in it, as a play file that expects what has happened.
std::string asTest(const Play& play, const Journal& journal, const Run& run);

}  // namespace loopgraph
