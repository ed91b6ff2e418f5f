#pragma once

#include <algorithm>
#include <vector>

#include "core/runtime/input_queue.hpp"

namespace loopgraph {

/// The presses, releases and turns of the wheel that one body has got in this step.
class BodyKeys {
public:
    /// Forgets the last step's events, except releases that no update has had the chance to see.
    void beginStep() {
        pressed_.reset();
        wheel_ = 0;
        if (wasUpdated_) releases_.clear();
    }

    /// `held` is as the event has left it.
    void note(const Input& input, const KeySet& held) {
        const auto key = static_cast<std::size_t>(input.key);
        if (input.kind == InputKind::Press) pressed_[key] = true;
        if (input.kind == InputKind::Wheel) wheel_ += input.x;
        if (input.kind != InputKind::Release) return;
        wasUpdated_ = false;
        releases_.push_back({key, held});
    }

    void noteUpdate() { wasUpdated_ = true; }

    double wheel() const { return wheel_; }
    bool pressed(const KeySet& keys) const { return (pressed_ & keys).any(); }
    /// Whether the last of them that was down has been released.
    bool released(const KeySet& keys) const {
        return std::ranges::any_of(
            releases_, [&](const KeyRelease& one) { return keys[one.key] && (one.stillHeld & keys).none(); });
    }
    bool wasReleased(std::size_t key) const {
        return std::ranges::count(releases_, key, &KeyRelease::key) > 0;
    }

private:
    struct KeyRelease {
        std::size_t key;
        KeySet stillHeld;
    };

    KeySet pressed_;
    std::vector<KeyRelease> releases_;
    double wheel_ = 0;
    bool wasUpdated_ = true;
};

}  // namespace loopgraph
