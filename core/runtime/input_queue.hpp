#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "core/runtime/input.hpp"

namespace loopgraph {

using KeySet = std::bitset<keyCapacity>;

/// The input that waits, and what the input taken so far says about the keyboard, mouse and gamepad.
class InputQueue {
public:
    void add(Input&& input);

    bool empty() const { return next_ == waiting_.size(); }

    /// The queue must not be empty.
    Input take();

    /// But for releases and movements, without which a key or an axis would stay as it is.
    void dropWaiting();

    /// Notes what the event says. False for one to ignore: auto-repeat, a release of a key that is up,
    /// or an axis that has not moved.
    bool admit(const Input& input);

    void passTime(double seconds) { now_ += seconds; }
    /// For which the key has been down, or was the last time. To the microsecond.
    double secondsHeld(std::size_t key) const;

    const KeySet& held() const { return held_; }
    const AxisValues& axes() const { return axes_; }
    double mouseX() const { return mouseX_; }
    double mouseY() const { return mouseY_; }

private:
    std::vector<Input> waiting_;  // Not a deque, which would allocate for ever.
    std::size_t next_ = 0;
    KeySet held_;
    double now_ = 0;
    std::array<double, keyCapacity> pressedAt_{};
    std::array<double, keyCapacity> releasedAt_{};
    AxisValues axes_{};
    double mouseX_ = 0;
    double mouseY_ = 0;
};

}  // namespace loopgraph
