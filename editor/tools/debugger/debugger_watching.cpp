// How a Debugger follows the recording that a host is writing.

#include <utility>

#include "editor/tools/debugger/debugger.hpp"

namespace loopgraph {

void Debugger::watch(const std::string& path) {
    replay_.reset();
    returnPoint_.reset();
    host_.emplace(path);
    replaceMachine(std::make_unique<TimeMachine>(latestGame_, Play{.runsBodies = false}, nullptr, true));
    setPaused(false);
}

void Debugger::rejoinHost(std::optional<std::int64_t> pauseAt) {
    host_ = WatchedHost(host_->tail().path());
    stepAfterJoining_ = pauseAt;
}

bool Debugger::followHost() {
    if (!isWatching() || replay_) return false;
    // Who is looking at the past keeps it until they go on.
    if (host_->tail().isReplaced() && !paused_) rejoinHost(std::nullopt);
    if (host_->tail().isRevised()) rejoinHost(paused_ ? std::optional(machine_->goal()) : std::nullopt);

    const std::string statusBefore = host_->status();
    const std::pair before(run().stepNumber(), machine_->length());
    const bool isJoining = !host_->tail().hasBegun();
    const std::optional<Play> part = host_->read(*latestGame_.program);
    if (part && isJoining) {
        replaceMachine(std::make_unique<TimeMachine>(latestGame_, *part, nullptr, true));
        machine_->seek(std::exchange(stepAfterJoining_, std::nullopt).value_or(machine_->length()));
        work();
    } else if (part) {
        machine_->extend(*part);
    }
    if (host_->tail().hasBegun() && !isBusy()) {
        catchUpWithHost();
        host_->compare(run(), machine_->journal());
    }
    return (part && (isJoining || !part->instructions.empty())) || host_->status() != statusBefore ||
           before != std::pair(run().stepNumber(), machine_->length());
}

void Debugger::catchUpWithHost() {
    // Step by step, so that arrows flash and breakpoints hold, and for no longer than the window can wait.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
    while (!paused_ && machine_->isInThePast() && std::chrono::steady_clock::now() < deadline)
        machine_->present()->fastForward(machine_->length());
}

}  // namespace loopgraph
