#pragma once

#include <functional>

#include "core/runtime/input_queue.hpp"

namespace loopgraph {

/// Turns a gamepad's raw buttons and axes into input. It applies the dead zones, presses the directions with
/// the left stick and PadL2 and PadR2 with the triggers, and passes on only what has changed.
class Gamepad {
public:
    explicit Gamepad(std::function<void(const Input&)> send) : send_(std::move(send)) {}

    /// A second press without a release is auto-repeat.
    void setButton(Key button, bool isDown);
    /// As the device reports them: sticks from -1 to 1, and triggers from 0 to 1.
    void setAxes(const AxisValues& raw);
    const AxisValues& rawAxes() const { return raw_; }

    /// Presses each held direction again, as a keyboard's auto-repeat does. False if none is held.
    bool repeatDirections();

private:
    void moveAxis(PadAxis axis, double value);
    void push(std::string_view key, double amount);
    void setHeld(KeySet& source, Key key, bool isDown);

    std::function<void(const Input&)> send_;
    AxisValues raw_{};
    AxisValues sent_{};
    KeySet buttons_;
    KeySet pushed_;  // By a stick or a trigger.
};

}  // namespace loopgraph
