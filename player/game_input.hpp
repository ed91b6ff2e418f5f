#pragma once

#include <QTimer>

#include "core/ui/gamepad.hpp"
#include "core/ui/user_interface.hpp"
#include "player/gamepad_reader.hpp"
#include "player/keyboard.hpp"
#include "player/viewport.hpp"

namespace loopgraph {

/// Delivers Qt's keyboard, mouse, focus and input method events, and the gamepad, to a game's user interface.
class GameInput {
public:
    explicit GameInput(UserInterface& ui);

    /// Returns whether the event was one of those.
    bool deliver(const QEvent& event, const Viewport& viewport);
    /// Returns the buttons that have gone down.
    KeySet deliver(const PadState& state);

    /// Whether the game should get that key even if it is a shortcut of the window's. The window keeps the
    /// function keys, and those with Ctrl, Alt or Meta that do not edit the prompt.
    bool overridesShortcut(const QKeyEvent& event) const;

private:
    void press(const QKeyEvent& event);
    void type(const QKeyEvent& event);
    void release(const QKeyEvent& event);
    void finishRelease();
    void send(const std::optional<Input>& input);

    UserInterface& ui_;
    HeldKeys held_;
    // X repeats a key as a release and a press with one timestamp. On a busy machine Qt fails to pair them,
    // so a release waits a moment to see whether its press follows.
    HeldKeys::KeyCode released_ = 0;
    quint64 releasedAt_ = 0;
    QTimer releaseDelay_;
    Gamepad gamepad_{[this](const Input& input) { send(input); }};
    KeySet padButtons_;
    QTimer padRepeat_;
};

}  // namespace loopgraph
