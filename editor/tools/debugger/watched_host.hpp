#pragma once

#include "editor/tools/debugger/journal.hpp"
#include "editor/tools/debugger/recording_tail.hpp"

namespace loopgraph {

/// One run of a host, as its recording tells it, and how a replay of that under some game compares.
class WatchedHost {
public:
    explicit WatchedHost(std::string path) : tail_(std::move(path)) {}

    const RecordingTail& tail() const { return tail_; }
    /// What there is to play next, if anything.
    std::optional<Play> read(const Program& program);
    /// Compares the steps that have been replayed since the last call.
    void compare(const Run& run, const Journal& journal);
    /// What the user should know, a line each.
    std::string status() const;

private:
    struct HostsTop {
        std::int64_t step;
        std::string loop;
    };

    RecordingTail tail_;
    std::vector<HostsTop> tops_;  // After each step that has changed the stack.
    std::int64_t steps_ = 0;
    std::int64_t comparedUntil_ = -1;
    std::string difference_;
    bool hasOtherGraph_ = false;
    bool hasQuit_ = false;
};

}  // namespace loopgraph
