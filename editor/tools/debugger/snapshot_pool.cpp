#include "editor/tools/debugger/snapshot_pool.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "editor/tools/debugger/inspection.hpp"

namespace loopgraph {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::int64_t rowSpacing = 64;
constexpr std::int64_t shortestTapeWorthIt = 512;
constexpr std::size_t mostSpares = 32;

/// A spare between these two steps will do.
struct Berth {
    std::int64_t first;
    std::int64_t last;
};

}  // namespace

void SnapshotPool::follow(const Tape& tape, std::int64_t present, std::int64_t reached) {
    if (reached < shortestTapeWorthIt) return;
    const std::scoped_lock lock(mutex_);
    tape_ = tape;
    present_ = present;
    reached_ = reached;
    idle_ = false;
    if (!worker_.joinable()) worker_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    changed_.notify_all();
}

std::shared_ptr<Replica> SnapshotPool::take(std::int64_t after, std::int64_t goal) {
    const std::scoped_lock lock(mutex_);
    const auto progress = [&](const auto& replica) { return replica->step() <= goal ? replica->step() : -1; };
    const auto best = std::ranges::max_element(parked_, {}, progress);
    if (best == parked_.end() || progress(*best) <= after) return nullptr;
    std::shared_ptr<Replica> taken = std::move(*best);
    parked_.erase(best);
    return taken;
}

void SnapshotPool::dropPast(std::int64_t step) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(parked_, [&](const auto& replica) { return replica->step() >= step; });
    validUntil_ = std::min(validUntil_, step - 1);
    reached_ = std::min(reached_, step - 1);
    present_ = std::min(present_, reached_);
}

void SnapshotPool::waitUntilParked() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return idle_; });
}

void SnapshotPool::work(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds stint(10);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !idle_; }) && !stop.stop_requested()) {
        std::optional<Job> job = nextJob();
        if (!job) {
            idle_ = true;
            changed_.notify_all();
            continue;
        }
        const Tape tape = tape_;
        validUntil_ = reached_;
        lock.unlock();
        if (!job->replica) job->replica = std::make_shared<Replica>(setup_, tape);
        Replica& replica = *job->replica;
        const std::int64_t from = replica.step();
        const Clock::time_point start = Clock::now();
        while (replica.step() < job->goal && replica.run().isRunning() && Clock::now() - start < stint) {
            replica.skipStep(tape, std::numeric_limits<std::int64_t>::max());
        }
        const std::chrono::duration<double> spent = Clock::now() - start;
        const std::size_t bytes = bytesOf(replica.run());
        lock.lock();
        const auto steps = static_cast<double>(std::max<std::int64_t>(replica.step() - from, 1));
        secondsAStep_ = std::lerp(secondsAStep_, spent.count() / steps, 0.05);
        bytesEach_ = std::max(bytesEach_, bytes);
        // One that has stopped short would be made again for ever.
        if (!replica.run().isRunning()) reached_ = present_ = std::min(present_, replica.step() - 1);
        if (replica.step() <= validUntil_ && replica.run().isRunning()) parked_.push_back(job->replica);
    }
}

/// Each spare repeats every step of the run, so a heavy game gets fewer.
std::size_t SnapshotPool::affordable() const {
    constexpr double secondsForAll = 0.004;
    constexpr std::size_t bytesForAll = std::size_t{512} << 20U;
    const double byTime = std::min<double>(secondsForAll / std::max(secondsAStep_, 1e-9), mostSpares);
    return std::min(std::max<std::size_t>(static_cast<std::size_t>(byTime), 2),
                    bytesForAll / (bytesEach_ + 1));
}

std::optional<SnapshotPool::Job> SnapshotPool::nextJob() {
    const std::size_t count = affordable();
    std::vector<Berth> berths;
    for (std::int64_t last = present_ / rowSpacing * rowSpacing - rowSpacing;
         last > 0 && berths.size() < count - count / 4; last -= rowSpacing) {
        berths.push_back({last - rowSpacing + 1, last});
    }
    const auto apart =
        static_cast<std::int64_t>(std::bit_ceil(std::max<std::uint64_t>(reached_, 0) / (count / 4 + 1) + 1));
    for (std::int64_t last = apart; last < reached_ && berths.size() < count; last += apart) {
        berths.push_back({last - apart / 8, last});
    }

    // The berths come in their order of urgency, and the first empty one may take the spare of any later one.
    std::ranges::sort(parked_, std::greater{}, &Replica::step);
    std::vector<bool> needed(parked_.size());
    for (const Berth& berth : berths) {
        std::size_t index = 0;
        while (index < parked_.size() && (needed[index] || parked_[index]->step() > berth.last)) ++index;
        if (index < parked_.size() && parked_[index]->step() >= berth.first) {
            needed[index] = true;
            continue;
        }
        const bool isNew = index == parked_.size();
        Job job{isNew ? nullptr : parked_[index], berth.last};
        if (isNew && parked_.size() >= count) index = std::ranges::find(needed, false) - needed.begin();
        if (index < parked_.size()) parked_.erase(parked_.begin() + static_cast<std::ptrdiff_t>(index));
        return job;
    }
    return std::nullopt;
}

}  // namespace loopgraph
