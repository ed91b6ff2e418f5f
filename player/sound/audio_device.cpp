#include "player/sound/audio_device.hpp"

#include <mutex>

#include <QLibrary>

#include <SDL.h>

namespace loopgraph {
namespace {

QLibrary& sdlLibrary() {
    static QLibrary sdl("SDL2-2.0", 0);
    return sdl;
}

#define SDL_CALL(function) reinterpret_cast<decltype(&(function))>(sdlLibrary().resolve(#function))

/// Neither SDL's start nor a QLibrary may be used by two threads at once.
std::mutex sdlMutex;

void ignoreAlsaError(const char*, int, const char*, int, const char*, ...) {}

/// ALSA prints a dozen lines when it finds no device.
void silenceAlsa() {
    const QFunctionPointer setHandler = QLibrary::resolve("asound", 2, "snd_lib_error_set_handler");
    if (setHandler) reinterpret_cast<int (*)(decltype(&ignoreAlsaError))>(setHandler)(ignoreAlsaError);
}

}  // namespace

AudioDevice::AudioDevice(Fill fill) : fill_(std::move(fill)) {
    const std::scoped_lock lock(sdlMutex);
    if (!sdlLibrary().load()) return;
    silenceAlsa();
    SDL_CALL(SDL_SetHint)(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_CALL(SDL_InitSubSystem)(SDL_INIT_AUDIO) != 0) return;
    const SDL_AudioSpec wanted{.freq = sampleRate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = 512,
                               .callback =
                                   [](void* device, Uint8* bytes, int count) {
                                       static_cast<AudioDevice*>(device)->fill_(
                                           {reinterpret_cast<float*>(bytes), count / sizeof(float)});
                                   },
                               .userdata = this};
    id_ = SDL_CALL(SDL_OpenAudioDevice)(nullptr, 0, &wanted, nullptr, 0);
    isOpen() ? SDL_CALL(SDL_PauseAudioDevice)(id_, 0) : SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_AUDIO);
}

AudioDevice::~AudioDevice() {
    const std::scoped_lock lock(sdlMutex);
    if (isOpen()) {
        SDL_CALL(SDL_CloseAudioDevice)(id_);
        SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_AUDIO);
    }
    // SDL keeps a little for each thread that calls it, and frees that only for its own threads.
    if (const auto forgetThread = SDL_CALL(SDL_TLSCleanup)) forgetThread();
}

}  // namespace loopgraph
