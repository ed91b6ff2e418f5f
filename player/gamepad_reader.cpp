#include "player/gamepad_reader.hpp"

#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <utility>

#include "player/sdl_library.hpp"

namespace loopgraph {
namespace {

/// In the order of SDL_GameControllerButton.
constexpr auto padButtonNames =
    std::to_array<std::string_view>({"PadA", "PadB", "PadX", "PadY", "PadBack", "", "PadStart", "", "",
                                     "PadL1", "PadR1", "PadUp", "PadDown", "PadLeft", "PadRight"});

/// The game controllers that are plugged in.
class OpenPads {
public:
    explicit OpenPads(std::function<void(const PadState&)> report) : report_(std::move(report)) {}
    OpenPads(const OpenPads&) = delete;
    OpenPads& operator=(const OpenPads&) = delete;
    ~OpenPads() {
        for (const auto& [id, pad] : pads_) SDL_CALL(SDL_GameControllerClose)(pad.controller);
    }

    /// Returns how long it may be until the next call. SDL cannot wait for a gamepad, only ask it.
    std::chrono::milliseconds poll() {
        using namespace std::chrono_literals;
        update_();
        // Events, unlike the buttons' state, show a press that began and ended between two calls.
        for (SDL_Event event;
             peepEvents_(&event, 1, SDL_GETEVENT, SDL_JOYAXISMOTION, SDL_FINGERDOWN - 1) > 0;)
            handle(event);
        if (std::exchange(mustScan_, false)) scan();
        isResuming_ = false;
        reportChange();
        if (pads_.empty()) return 2s;
        return std::chrono::steady_clock::now() - lastChange_ < 5s ? 4ms : 40ms;
    }

    /// What is pressed from now until the next poll() was meant for another window.
    void suspend() {
        for (auto& [id, pad] : pads_) pad.buttons.reset();
        isResuming_ = mustScan_ = true;
        if (std::exchange(reported_, {}) != PadState()) report_({});
    }

private:
    struct OpenPad {
        SDL_GameController* controller = nullptr;
        KeySet buttons{};
    };

    void handle(const SDL_Event& event) {
        if (event.type == SDL_JOYDEVICEADDED || event.type == SDL_JOYDEVICEREMOVED) mustScan_ = true;
        if (isResuming_ || (event.type != SDL_CONTROLLERBUTTONDOWN && event.type != SDL_CONTROLLERBUTTONUP))
            return;
        const auto pad = pads_.find(event.cbutton.which);
        if (pad == pads_.end() || event.cbutton.button >= padButtonNames.size()) return;
        if (const std::optional<Key> key = keyNamed(padButtonNames[event.cbutton.button]))
            pad->second.buttons[static_cast<std::size_t>(*key)] = event.type == SDL_CONTROLLERBUTTONDOWN;
        reportChange();
    }

    void scan() {
        std::erase_if(pads_, [](const auto& entry) {
            if (SDL_CALL(SDL_GameControllerGetAttached)(entry.second.controller)) return false;
            SDL_CALL(SDL_GameControllerClose)(entry.second.controller);
            return true;
        });
        // Another reader's thread could change what the indices mean.
        SDL_CALL(SDL_LockJoysticks)();
        for (int index = 0; index < SDL_CALL(SDL_NumJoysticks)(); ++index) {
            const SDL_JoystickID id = SDL_CALL(SDL_JoystickGetDeviceInstanceID)(index);
            if (pads_.contains(id) || !SDL_CALL(SDL_IsGameController)(index)) continue;
            if (SDL_GameController* controller = SDL_CALL(SDL_GameControllerOpen)(index))
                pads_[id] = {controller};
        }
        SDL_CALL(SDL_UnlockJoysticks)();
    }

    void reportChange() {
        // A stick at rest trembles, which must not wake the game's thread.
        constexpr double noise = 0.02;
        PadState state;
        for (const auto& [id, pad] : pads_) {
            state.buttons |= pad.buttons;
            for (std::size_t axis = 0; axis < state.axes.size(); ++axis) {
                const double value = getAxis_(pad.controller, static_cast<SDL_GameControllerAxis>(axis)) /
                                     double{SDL_JOYSTICK_AXIS_MAX};
                if (std::abs(value) > std::abs(state.axes[axis])) state.axes[axis] = value;
            }
        }
        bool hasChanged = state.buttons != reported_.buttons;
        for (std::size_t axis = 0; axis < state.axes.size(); ++axis) {
            const double value = state.axes[axis];
            const bool isAtAnEnd = value == 0 || std::abs(value) >= 1;
            hasChanged |= std::abs(value - reported_.axes[axis]) > (isAtAnEnd ? 0 : noise);
        }
        if (!hasChanged) return;
        lastChange_ = std::chrono::steady_clock::now();
        report_(reported_ = state);
    }

    decltype(&SDL_GameControllerUpdate) update_ = SDL_CALL(SDL_GameControllerUpdate);
    decltype(&SDL_PeepEvents) peepEvents_ = SDL_CALL(SDL_PeepEvents);
    decltype(&SDL_GameControllerGetAxis) getAxis_ = SDL_CALL(SDL_GameControllerGetAxis);
    std::function<void(const PadState&)> report_;
    std::map<SDL_JoystickID, OpenPad> pads_;
    PadState reported_;
    std::chrono::steady_clock::time_point lastChange_;
    bool mustScan_ = true;
    bool isResuming_ = false;
};

}  // namespace

GamepadReader::~GamepadReader() {
    if (!thread_.joinable()) return;
    std::unique_lock lock(mutex_);
    stops_ = true;
    lock.unlock();
    changed_.notify_one();
    thread_.join();
}

void GamepadReader::setListening(bool listens) {
    if (const std::scoped_lock lock(mutex_); std::exchange(listens_, listens) == listens) return;
    changed_.notify_one();
    if (thread_.joinable()) return;
    thread_ = std::thread([this] {
        std::unique_lock lock(sdlMutex());
        if (startSdl(SDL_INIT_GAMECONTROLLER)) {
            lock.unlock();
            readUntilStopped();
            lock.lock();
            SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_GAMECONTROLLER);
        }
        freeSdlThreadData();
    });
}

void GamepadReader::readUntilStopped() {
    OpenPads pads([this](const PadState& state) {
        QMetaObject::invokeMethod(
            &receiver_, [this, state] { onChange_(state); }, Qt::QueuedConnection);
    });
    for (std::unique_lock lock(mutex_); !stops_;) {
        if (listens_) {
            lock.unlock();
            const std::chrono::milliseconds wait = pads.poll();
            lock.lock();
            changed_.wait_for(lock, wait, [this] { return stops_ || !listens_; });
        } else {
            pads.suspend();
            changed_.wait(lock, [this] { return stops_ || listens_; });
        }
    }
}

}  // namespace loopgraph
