#pragma once

#include "core/session/session.hpp"
#include "core/ui/gamepad.hpp"
#include "core/ui/touch_keys.hpp"
#include "core/ui/user_interface.hpp"
#include "player/web/host/page_drawing.hpp"

namespace loopgraph::page {

/// A session in a page, with the parts that serve it.
class PageGame {
public:
    /// A play in the options is run at once, and the player takes over at its end.
    PageGame(LoadedGame game, SessionOptions options);

    /// Takes the steps that are due at that time, in milliseconds, and brings the frame up to date. Gives the
    /// time to call again, if any; input calls for it sooner.
    std::optional<double> advance(double time);
    /// Whether the frame has changed since this was last asked.
    bool takeChange() { return std::exchange(hasChanged_, false); }
    /// All that the page follows besides the picture, as JSON: `Status` in ../page/core.js.
    std::string status();

    /// Call it each time that the pad is read.
    void setPadAxes(const AxisValues& axes);

    Session& session() { return session_; }
    UserInterface& ui() { return ui_; }
    Gamepad& gamepad() { return gamepad_; }

private:
    void playToTheEnd();
    void takePadInput(const Input& input);

    Session session_;
    PageTextMeasurer measurer_;
    UserInterface ui_;
    Gamepad gamepad_{[this](const Input& input) { takePadInput(input); }};
    TouchKeys touchKeys_;
    Microseconds time_{};
    double padRepeatsAt_ = 0;
    bool hasChanged_ = true;
};

}  // namespace loopgraph::page
