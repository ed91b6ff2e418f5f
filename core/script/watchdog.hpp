#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "core/platform/platform.hpp"
#include "core/script/lua_helpers.hpp"

namespace loopgraph::script {

/// Stops a script that takes too long. A debug hook that counts instructions would halve Lua's speed, so a
/// thread polls, and sets a hook only when the time is up. That is final.
/// Where there are no threads, check() and the host's build of Lua call pollIfDue() instead.
class Watchdog {
public:
    explicit Watchdog(std::chrono::milliseconds limit);

    /// Gives the hook that is about to run the full time.
    void startHook() { round_.store(round_.load(relaxed) + 1, relaxed); }

    /// Says which coroutine runs from now on, if any. Gives the one before.
    lua_State* watch(lua_State* coroutine) {
        lua_State* before = running_.load(relaxed);
        running_.store(coroutine, std::memory_order_release);
        return before;
    }

    lua_State* running() const { return running_.load(relaxed); }
    bool isTimeUp() const { return timeUp_.load(relaxed); }

    /// No hook interrupts C++, so any function that can be made to take long calls this as it goes.
    void check(lua_State* lua) {
        if (!task_ && ++checks_ % checksPerClockReading == 0) [[unlikely]]
            pollIfDue();
        if (isTimeUp()) [[unlikely]]
            interrupt(lua);
    }

    /// Like a signal handler, it may interrupt Lua anywhere.
    void pollIfDue();

    /// Setting the hook walks the coroutine's calls. So once the time is up, Lua frees only under this lock.
    std::unique_lock<std::mutex> blockPolling() { return std::unique_lock(mutex_); }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;
    static constexpr unsigned checksPerClockReading = 64;

    [[noreturn]] void interrupt(lua_State* lua) const;
    std::optional<std::chrono::microseconds> poll();

    std::chrono::milliseconds limit_;
    std::atomic<lua_State*> running_ = nullptr;
    std::atomic<std::uint64_t> round_ = 0;
    std::atomic<bool> timeUp_ = false;
    std::mutex mutex_;
    std::uint64_t polledRound_ = 0;
    int pollsInRound_ = 0;
    unsigned checks_ = 0;
    std::chrono::duration<double> nextPoll_{};
    std::unique_ptr<BackgroundTask> task_;
};

}  // namespace loopgraph::script
