#include "core/ui/gamepad.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/ui/key_names.hpp"

namespace loopgraph {
namespace {

constexpr double stickDeadZone = 0.2;
constexpr double triggerDeadZone = 0.1;
// They differ, so that a stick which trembles at the threshold does not press its key again and again.
constexpr double pressThreshold = 0.5;
constexpr double releaseThreshold = 0.4;

/// From 0 at the edge of the dead zone to 1.
double beyondDeadZone(double amount, double deadZone) {
    return std::clamp((amount - deadZone) / (1 - deadZone), 0.0, 1.0);
}

}  // namespace

void Gamepad::setButton(Key button, bool isDown) {
    if (isDown && buttons_[bitOf(button)]) send_(Input::press(button));
    setHeld(buttons_, button, isDown);
}

void Gamepad::setAxes(const AxisValues& raw) {
    using enum PadAxis;
    std::ranges::transform(raw, raw_.begin(),
                           [](double value) { return std::isnan(value) ? 0 : std::clamp(value, -1.0, 1.0); });
    const auto at = [&](PadAxis axis) { return raw_[static_cast<std::size_t>(axis)]; };
    for (const auto& [x, y] : {std::pair(LeftX, LeftY), std::pair(RightX, RightY)}) {
        const double length = std::max(std::hypot(at(x), at(y)), stickDeadZone);
        const double scale = beyondDeadZone(length, stickDeadZone) / length;
        moveAxis(x, at(x) * scale);
        moveAxis(y, at(y) * scale);
    }
    for (const PadAxis trigger : {LeftTrigger, RightTrigger})
        moveAxis(trigger, beyondDeadZone(at(trigger), triggerDeadZone));

    // A direction needs both enough tilt and enough of the tilt to be its way: within 60 degrees.
    const double tilt = std::hypot(at(LeftX), at(LeftY));
    const auto toward = [&](double part) { return tilt > 0 ? std::min(tilt, part / tilt) : 0; };
    push("PadLeft", toward(-at(LeftX)));
    push("PadRight", toward(at(LeftX)));
    push("PadUp", toward(-at(LeftY)));
    push("PadDown", toward(at(LeftY)));
    push("PadL2", at(LeftTrigger));
    push("PadR2", at(RightTrigger));
}

bool Gamepad::repeatDirections() {
    bool isAnyHeld = false;
    for (const std::string_view name : {"PadUp", "PadDown", "PadLeft", "PadRight"}) {
        const Key key = knownKey(name);
        if (!(buttons_ | pushed_)[bitOf(key)]) continue;
        send_(Input::press(key));
        isAnyHeld = true;
    }
    return isAnyHeld;
}

void Gamepad::moveAxis(PadAxis axis, double value) {
    // Finer steps are a sensor's noise, and each is a line in a recording. Adding 0 turns -0 into 0.
    const double rounded = std::round(value * 100) / 100 + 0.0;
    if (std::exchange(sent_[static_cast<std::size_t>(axis)], rounded) != rounded)
        send_(Input::moveAxis(axis, rounded));
}

void Gamepad::push(std::string_view key, double amount) {
    const Key pushedKey = knownKey(key);
    const bool wasDown = pushed_[bitOf(pushedKey)];
    setHeld(pushed_, pushedKey, amount >= (wasDown ? releaseThreshold : pressThreshold));
}

void Gamepad::setHeld(KeySet& source, Key key, bool isDown) {
    const auto bit = bitOf(key);
    const bool wasHeld = buttons_[bit] || pushed_[bit];
    source[bit] = isDown;
    if (wasHeld != (buttons_[bit] || pushed_[bit])) send_(isDown ? Input::press(key) : Input::release(key));
}

}  // namespace loopgraph
