#pragma once

#include <QTest>

#include "player/sdl_library.hpp"

namespace loopgraph::test {

/// A game controller that is plugged in for as long as this lives.
class VirtualPad {
public:
    VirtualPad() {
        const std::scoped_lock lock(sdlMutex());
        if (!startSdl(SDL_INIT_GAMECONTROLLER)) qFatal("SDL does not start.");
        const int index =
            SDL_CALL(SDL_JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
        joystick_ = SDL_CALL(SDL_JoystickOpen)(index);
        // A joystick's trigger rests at one end.
        for (const auto trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT})
            move(trigger, SDL_JOYSTICK_AXIS_MIN);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;
    ~VirtualPad() {
        const std::scoped_lock lock(sdlMutex());
        const SDL_JoystickID id = SDL_CALL(SDL_JoystickInstanceID)(joystick_);
        for (int index = 0; index < SDL_CALL(SDL_NumJoysticks)(); ++index) {
            if (SDL_CALL(SDL_JoystickGetDeviceInstanceID)(index) == id)
                SDL_CALL(SDL_JoystickDetachVirtual)(index);
        }
        SDL_CALL(SDL_JoystickClose)(joystick_);
        SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_GAMECONTROLLER);
    }

    void move(SDL_GameControllerAxis axis, Sint16 value) {
        SDL_CALL(SDL_JoystickSetVirtualAxis)(joystick_, axis, value);
    }
    void set(SDL_GameControllerButton button, bool isDown) {
        SDL_CALL(SDL_JoystickSetVirtualButton)(joystick_, button, isDown ? SDL_PRESSED : SDL_RELEASED);
        SDL_CALL(SDL_JoystickUpdate)();
    }
    void tap(SDL_GameControllerButton button) {
        set(button, true);
        set(button, false);
    }

    /// Waits until the game has found it.
    [[nodiscard]] bool isOpened() const {
        const SDL_JoystickID id = SDL_CALL(SDL_JoystickInstanceID)(joystick_);
        return QTest::qWaitFor([&] { return SDL_CALL(SDL_GameControllerFromInstanceID)(id) != nullptr; },
                               30'000);
    }

private:
    SDL_Joystick* joystick_;
};

}  // namespace loopgraph::test
