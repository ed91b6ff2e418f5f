#include "core/script/watchdog.hpp"

#include <utility>

#include "core/model/text.hpp"
#include "core/script/sandbox.hpp"

namespace loopgraph::script {

Watchdog::Watchdog(std::chrono::milliseconds limit) : limit_(limit), thread_([this] { patrol(); }) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        dismissed_ = true;
    }
    dismissal_.notify_one();
    thread_.join();
}

void Watchdog::interrupt(lua_State* lua) const {
    fail(lua, concat("The hook has not returned within ",
                     numberText(std::chrono::duration<double>(limit_).count()), " s."));
}

void Watchdog::patrol() {
    // It counts looks rather than reading a clock, so a laptop's sleep is not the script's fault.
    constexpr int mostLooks = 8;
    std::unique_lock lock(mutex_);
    const auto wait = [&](std::chrono::microseconds time) {
        return !dismissal_.wait_for(lock, time, [&] { return dismissed_; });
    };

    std::uint64_t round = 0;
    for (int looks = 0; looks < mostLooks;) {
        if (!wait(std::chrono::microseconds(limit_) / mostLooks)) return;
        const std::uint64_t before = std::exchange(round, round_.load());
        looks = round == before && running_.load() ? looks + 1 : 0;
    }
    timeUp_ = true;

    // The first wait lets the script's thread see the flag. Lua lets a signal set a hook at any moment; a
    // thread differs in that the script runs on meanwhile, hence keepAway().
    while (wait(std::chrono::milliseconds(2))) {
        lua_State* running = running_.load();
        if (!running) return;
        lua_sethook(
            running, [](lua_State* lua, lua_Debug*) { Sandbox::of(lua).watchdog().interrupt(lua); },
            LUA_MASKCOUNT, 1);
    }
}

}  // namespace loopgraph::script
