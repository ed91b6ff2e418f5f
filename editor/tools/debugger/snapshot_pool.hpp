#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "editor/tools/debugger/debugged_game.hpp"

namespace loopgraph {

/// A run cannot be copied, so a snapshot is a second session that has replayed up to some step. A background
/// thread keeps a row of them just behind the present, for stepping back, and a few far apart, for jumps.
class SnapshotPool {
public:
    explicit SnapshotPool(DebuggedGame game) : game_(std::move(game)) {}

    /// The present is at that step. Snapshots stay before `limit`.
    void follow(Play play, std::int64_t present, std::int64_t limit);
    /// The furthest one after `after` and no further than `goal`, if there is any.
    std::shared_ptr<Session> take(std::int64_t after, std::int64_t goal);
    /// The play has been truncated there.
    void dropFrom(std::int64_t step);
    /// Blocks until each snapshot is in its place. For tests and benchmarks.
    void waitUntilIdle();

private:
    struct Task {
        std::shared_ptr<Session> session;  // Null for a new one.
        std::int64_t goal;
    };

    void work(const std::stop_token& stop);
    std::optional<Task> nextTask();
    std::size_t affordableCount() const;

    const DebuggedGame game_;
    std::mutex mutex_;  // Guards all below, but is not held while a session plays.
    std::condition_variable_any changed_;
    Play play_;
    std::int64_t present_ = 0;
    std::int64_t limit_ = 0;
    std::int64_t validUntil_ = 0;  // For the session that is playing.
    std::vector<std::shared_ptr<Session>> snapshots_;
    double secondsPerStep_ = 0;
    std::size_t bytesEach_ = 0;
    bool idle_ = true;
    std::jthread worker_;
};

}  // namespace loopgraph
