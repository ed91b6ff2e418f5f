#include "player/sound/audio_device.hpp"

#include <mutex>

#include <QLibrary>

#include "player/sdl_library.hpp"

namespace loopgraph {
namespace {

void ignoreAlsaError(const char*, int, const char*, int, const char*, ...) {}

/// ALSA prints a dozen lines when it finds no device.
void silenceAlsa() {
    const QFunctionPointer setHandler = QLibrary::resolve("asound", 2, "snd_lib_error_set_handler");
    if (setHandler) reinterpret_cast<int (*)(decltype(&ignoreAlsaError))>(setHandler)(ignoreAlsaError);
}

}  // namespace

AudioDevice::AudioDevice(Fill fill) : fill_(std::move(fill)) {
    const std::scoped_lock lock(sdlMutex());
    silenceAlsa();
    if (!startSdl(SDL_INIT_AUDIO)) return;
    open();
    isAvailable_ = id_ != 0;
    if (!isAvailable_) SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_AUDIO);
}

void AudioDevice::reopenIfLost() {
    if (id_ != 0 && SDL_CALL(SDL_GetAudioDeviceStatus)(id_) != SDL_AUDIO_STOPPED) return;
    const std::scoped_lock lock(sdlMutex());
    if (id_ != 0) SDL_CALL(SDL_CloseAudioDevice)(id_);
    open();
}

void AudioDevice::open() {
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
    if (id_ != 0) SDL_CALL(SDL_PauseAudioDevice)(id_, 0);
}

AudioDevice::~AudioDevice() {
    const std::scoped_lock lock(sdlMutex());
    if (id_ != 0) SDL_CALL(SDL_CloseAudioDevice)(id_);
    if (isAvailable_) SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_AUDIO);
    freeSdlThreadData();
}

}  // namespace loopgraph
