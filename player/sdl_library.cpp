#include "player/sdl_library.hpp"

#include <QCoreApplication>
#include <QLibrary>

namespace loopgraph {

std::mutex& sdlMutex() {
    static std::mutex mutex;
    return mutex;
}

bool startSdl(Uint32 subsystems) {
    const auto setHint = SDL_CALL(SDL_SetHint);
    if (!setHint) return false;
    setHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // The window is Qt's, so SDL cannot know whether it has the focus.
    setHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    // PadA is the lowest face button on every pad, as it is in a browser.
    setHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    // The desktop's volume control lists the program by this name.
    setHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, qUtf8Printable(QCoreApplication::applicationName()));
    return SDL_CALL(SDL_InitSubSystem)(subsystems) == 0;
}

QFunctionPointer sdlFunction(const char* name) {
    static std::mutex mutex;
    static QLibrary sdl("SDL2-2.0", 0);
    const std::scoped_lock lock(mutex);
    return sdl.resolve(name);
}

void freeSdlThreadData() {
    if (const auto cleanUp = SDL_CALL(SDL_TLSCleanup)) cleanUp();
}

}  // namespace loopgraph
