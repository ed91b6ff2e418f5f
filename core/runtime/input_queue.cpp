#include "core/runtime/input_queue.hpp"

#include <cmath>
#include <utility>

namespace loopgraph {

void InputQueue::add(Input&& input) {
    // A gamepad reports far more often than a game steps, and only the last value would be seen.
    const bool isLiveAxis = input.kind == InputKind::Axis && input.line == 0;
    for (std::size_t i = waiting_.size(); isLiveAxis && i-- > next_;) {
        if (waiting_[i].kind != InputKind::Axis || waiting_[i].line != 0) break;
        if (waiting_[i].axis != input.axis) continue;
        waiting_[i].x = input.x;
        return;
    }
    waiting_.push_back(std::move(input));
}

Input InputQueue::take() {
    Input input = std::move(waiting_[next_++]);
    if (next_ * 2 >= waiting_.size()) {
        waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(next_));
        next_ = 0;
    }
    return input;
}

void InputQueue::dropWaiting() {
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(std::exchange(next_, 0)));
    std::erase_if(waiting_, [](const Input& input) { return input.isDeliberate(); });
}

bool InputQueue::admit(const Input& input) {
    if (input.kind == InputKind::Mouse) {
        mouseX_ = input.x;
        mouseY_ = input.y;
    }
    if (input.kind == InputKind::Axis)
        return std::exchange(axes_[static_cast<std::size_t>(input.axis)], input.x) != input.x;
    if (input.kind != InputKind::Press && input.kind != InputKind::Release) return true;
    const bool down = input.kind == InputKind::Press;
    const auto key = static_cast<std::size_t>(input.key);
    if (held_.test(key) == down) return false;
    held_[key] = down;
    (down ? pressedAt_ : releasedAt_)[key] = now_;
    return true;
}

double InputQueue::secondsHeld(std::size_t key) const {
    return std::round(((held_[key] ? now_ : releasedAt_[key]) - pressedAt_[key]) * 1e6) / 1e6;
}

}  // namespace loopgraph
