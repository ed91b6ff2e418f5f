#include "editor/tools/debugger/snapshot_pool.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "editor/tools/debugger/run_inspection.hpp"

namespace loopgraph {
namespace {

constexpr std::int64_t rowSpacing = 64;
constexpr std::int64_t shortestPlayWorthIt = 512;
constexpr std::size_t mostSnapshots = 32;

/// A snapshot between these two steps will do.
struct StepRange {
    std::int64_t first;
    std::int64_t last;
};

std::int64_t stepOf(const std::shared_ptr<Session>& session) {
    return session->run().stepNumber();
}

}  // namespace

void SnapshotPool::follow(Play play, std::int64_t present, std::int64_t limit) {
    if (limit < shortestPlayWorthIt) return;
    const std::scoped_lock lock(mutex_);
    play_ = std::move(play);
    present_ = present;
    limit_ = limit;
    idle_ = false;
    if (!worker_.joinable()) worker_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    changed_.notify_all();
}

std::shared_ptr<Session> SnapshotPool::take(std::int64_t after, std::int64_t goal) {
    const std::scoped_lock lock(mutex_);
    const auto progress = [&](const auto& session) { return stepOf(session) <= goal ? stepOf(session) : -1; };
    const auto best = std::ranges::max_element(snapshots_, {}, progress);
    if (best == snapshots_.end() || progress(*best) <= after) return nullptr;
    std::shared_ptr<Session> taken = std::move(*best);
    snapshots_.erase(best);
    return taken;
}

void SnapshotPool::dropFrom(std::int64_t step) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(snapshots_, [&](const auto& session) { return stepOf(session) >= step; });
    validUntil_ = std::min(validUntil_, step - 1);
    limit_ = std::min(limit_, step - 1);
    present_ = std::min(present_, limit_);
}

void SnapshotPool::waitUntilIdle() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return idle_; });
}

void SnapshotPool::work(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds slice(10);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !idle_; }) && !stop.stop_requested()) {
        std::optional<Task> task = nextTask();
        if (!task) {
            idle_ = true;
            changed_.notify_all();
            continue;
        }
        const Play play = play_;
        validUntil_ = limit_;
        lock.unlock();
        const std::shared_ptr<Session> session = task->session ? task->session : startReplay(game_, play);
        session->replacePlay(play);
        const std::int64_t from = stepOf(session);
        const auto start = std::chrono::steady_clock::now();
        while (stepOf(session) < task->goal && session->run().isRunning() &&
               std::chrono::steady_clock::now() - start < slice) {
            session->fastForward(std::numeric_limits<std::int64_t>::max());
        }
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        const std::size_t bytes = bytesOf(session->run());
        lock.lock();
        const auto steps = static_cast<double>(std::max<std::int64_t>(stepOf(session) - from, 1));
        secondsPerStep_ = std::lerp(secondsPerStep_, spent.count() / steps, 0.05);
        bytesEach_ = std::max(bytesEach_, bytes);
        // One that has stopped short would be made again for ever.
        if (!session->run().isRunning()) limit_ = present_ = std::min(present_, stepOf(session) - 1);
        if (stepOf(session) <= validUntil_ && session->run().isRunning()) snapshots_.push_back(session);
    }
}

/// Each snapshot repeats every step of the run, so a heavy game gets fewer.
std::size_t SnapshotPool::affordableCount() const {
    constexpr double secondsForAll = 0.004;
    constexpr std::size_t bytesForAll = std::size_t{512} << 20U;
    const double byTime = std::min<double>(secondsForAll / std::max(secondsPerStep_, 1e-9), mostSnapshots);
    return std::min(std::max<std::size_t>(static_cast<std::size_t>(byTime), 2),
                    bytesForAll / (bytesEach_ + 1));
}

std::optional<SnapshotPool::Task> SnapshotPool::nextTask() {
    const std::size_t count = affordableCount();
    std::vector<StepRange> ranges;
    for (std::int64_t last = present_ / rowSpacing * rowSpacing - rowSpacing;
         last > 0 && ranges.size() < count - count / 4; last -= rowSpacing) {
        ranges.push_back({last - rowSpacing + 1, last});
    }
    const auto apart =
        static_cast<std::int64_t>(std::bit_ceil(std::max<std::uint64_t>(limit_, 0) / (count / 4 + 1) + 1));
    for (std::int64_t last = apart; last < limit_ && ranges.size() < count; last += apart) {
        ranges.push_back({last - apart / 8, last});
    }

    // Ranges are sorted by urgency. The first empty one may take the snapshot of a later one.
    std::ranges::sort(snapshots_, std::greater{}, stepOf);
    std::vector<bool> needed(snapshots_.size());
    for (const StepRange& range : ranges) {
        std::size_t index = 0;
        while (index < snapshots_.size() && (needed[index] || stepOf(snapshots_[index]) > range.last))
            ++index;
        if (index < snapshots_.size() && stepOf(snapshots_[index]) >= range.first) {
            needed[index] = true;
            continue;
        }
        const bool isNew = index == snapshots_.size();
        Task task{isNew ? nullptr : snapshots_[index], range.last};
        if (isNew && snapshots_.size() >= count) index = std::ranges::find(needed, false) - needed.begin();
        if (index < snapshots_.size())
            snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(index));
        return task;
    }
    return std::nullopt;
}

}  // namespace loopgraph
