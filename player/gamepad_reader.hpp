#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include <QObject>

#include "core/runtime/input_queue.hpp"

namespace loopgraph {

/// The raw state of all gamepads, as if they were one.
struct PadState {
    KeySet buttons;
    AxisValues axes{};
    bool operator==(const PadState&) const = default;
};

/// Reads gamepads through SDL, on a thread of its own. Without SDL there are none.
class GamepadReader {
public:
    /// It is called through the event loop of the present thread, with each change.
    explicit GamepadReader(std::function<void(const PadState&)> onChange) : onChange_(std::move(onChange)) {}
    GamepadReader(const GamepadReader&) = delete;
    GamepadReader& operator=(const GamepadReader&) = delete;
    ~GamepadReader();

    /// SDL is loaded when it first listens. When it stops, it reports a pad at rest, and sleeps.
    void setListening(bool listens);

private:
    void readUntilStopped();

    std::function<void(const PadState&)> onChange_;
    QObject receiver_;
    std::mutex mutex_;  // Guards the next two.
    bool listens_ = false;
    bool stops_ = false;
    std::condition_variable changed_;
    std::thread thread_;
};

}  // namespace loopgraph
