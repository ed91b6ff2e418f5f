#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/runtime/run.hpp"
#include "editor/tools/debugger/tape.hpp"

namespace loopgraph {

/// What has come of a tape so far: its changes of the stack, and the latest lines of its trace.
/// Steps that are played again are not written down again.
class Journal {
public:
    static constexpr std::size_t mostLines = 10'000;

    struct Line {
        std::int64_t step;
        TraceEvent::Kind kind;
        std::string text;
        bool operator==(const Line&) const = default;
    };

    void note(const TraceEvent& traceEvent);
    /// After each step, the 0th too.
    void closeStep(const Run& run);
    void cut(std::int64_t step);

    /// The last step that is written down.
    std::int64_t reached() const { return reached_; }
    const std::vector<StackChange>& marks() const { return marks_; }
    const std::deque<Line>& lines() const { return lines_; }
    /// The one that is in force at that step.
    const StackChange& markAt(std::int64_t step) const;
    /// The first warning, with its step.
    const std::optional<Line>& firstWarning() const { return firstWarning_; }

private:
    std::vector<StackChange> marks_;
    std::deque<Line> lines_;
    std::optional<Line> firstWarning_;
    std::int64_t reached_ = -1;
    TransitionId lastFired_ = none;
};

/// The first step, up to `until`, at which two games have different loops on top for one tape.
std::optional<std::int64_t> firstParting(const Program& a, const Journal& ofA, const Program& b,
                                         const Journal& ofB, std::int64_t until);

/// The tape, as far as the run has come along it, as a play file that expects what has happened.
std::string asTest(const Tape& tape, const Journal& journal, const Run& run);

}  // namespace loopgraph
