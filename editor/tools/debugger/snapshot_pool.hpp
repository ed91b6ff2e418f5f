#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "editor/tools/debugger/replica.hpp"

namespace loopgraph {

/// Replicas that a background thread keeps parked along a tape, so that going back need not replay from the
/// start: a row of them just behind the present, one for each step back, and a few far apart for jumps.
class SnapshotPool {
public:
    explicit SnapshotPool(ReplaySetup setup) : setup_(std::move(setup)) {}

    /// The present is at that step, and no spare may go past `reached`.
    void follow(const Tape& tape, std::int64_t present, std::int64_t reached);
    /// The furthest one after `after` and no further than `goal`, if there is any.
    std::shared_ptr<Replica> take(std::int64_t after, std::int64_t goal);
    /// The tape has been cut there.
    void dropPast(std::int64_t step);
    /// Blocks until each is in its place. For tests and benchmarks.
    void waitUntilParked();

private:
    struct Job {
        std::shared_ptr<Replica> replica;  // Null for a new one.
        std::int64_t goal;
    };

    void work(const std::stop_token& stop);
    std::optional<Job> nextJob();
    std::size_t affordable() const;

    const ReplaySetup setup_;
    std::mutex mutex_;  // Guards all below, but is not held while a replica plays.
    std::condition_variable_any changed_;
    Tape tape_;
    std::int64_t present_ = 0;
    std::int64_t reached_ = 0;
    std::int64_t validUntil_ = 0;  // For the replica that is playing.
    std::vector<std::shared_ptr<Replica>> parked_;
    double secondsAStep_ = 0;
    std::size_t bytesEach_ = 0;
    bool idle_ = true;
    std::jthread worker_;
};

}  // namespace loopgraph
