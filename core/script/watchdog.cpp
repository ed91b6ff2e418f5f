#include "core/script/watchdog.hpp"

#include <utility>

#include "core/model/text.hpp"
#include "core/script/sandbox.hpp"

namespace loopgraph::script {

Watchdog::Watchdog(std::chrono::milliseconds limit)
    : limit_(limit),
      task_(platform().hasThreads() ? platform().startTask([this] { return poll(); }) : nullptr) {}

void Watchdog::pollIfDue() {
    const std::chrono::duration<double> now = platform().now();
    if (now >= nextPoll_) nextPoll_ = now + poll().value_or(limit_);
}

void Watchdog::interrupt(lua_State* lua) const {
    raiseError(lua, concat("The hook has not returned within ",
                           numberText(std::chrono::duration<double>(limit_).count()), " s."));
}

std::optional<std::chrono::microseconds> Watchdog::poll() {
    // It counts polls rather than reading a clock, so a laptop's sleep is not the script's fault.
    constexpr int mostPolls = 8;
    constexpr std::chrono::milliseconds betweenHooks(2);
    const std::lock_guard lock(mutex_);
    lua_State* running = running_.load();
    if (!timeUp_) {
        const std::uint64_t before = std::exchange(polledRound_, round_.load());
        pollsInRound_ = polledRound_ == before && running ? pollsInRound_ + 1 : 0;
        timeUp_ = pollsInRound_ == mostPolls;
        // The short wait lets the script's thread see the flag.
        return timeUp_ ? betweenHooks : std::chrono::microseconds(limit_) / mostPolls;
    }
    if (!running) return std::nullopt;
    // lua_sethook() is safe in a signal handler. From another thread it also needs blockPolling().
    lua_sethook(
        running, [](lua_State* lua, lua_Debug*) { Sandbox::of(lua).watchdog().interrupt(lua); },
        LUA_MASKCOUNT, 1);
    return betweenHooks;
}

}  // namespace loopgraph::script
