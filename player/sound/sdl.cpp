#include "player/sound/sdl.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

#include <QLibrary>

#include <SDL.h>

namespace loopgraph::sdl {
namespace {

QLibrary& library() {
    static QLibrary sdl("SDL2-2.0", 0);
    return sdl;
}

#define SDL_CALL(function) reinterpret_cast<decltype(&(function))>(library().resolve(#function))

/// Neither SDL's start nor a QLibrary may be used by two threads at once.
std::mutex sdlMutex;

void ignore(const char*, int, const char*, int, const char*, ...) {}

/// ALSA prints a dozen lines when it finds no device.
void hushAlsa() {
    const QFunctionPointer setHandler = QLibrary::resolve("asound", 2, "snd_lib_error_set_handler");
    if (setHandler) reinterpret_cast<int (*)(decltype(&ignore))>(setHandler)(ignore);
}

}  // namespace

Device::Device(Fill fill) : fill_(std::move(fill)) {
    const std::scoped_lock lock(sdlMutex);
    if (!library().load()) return;
    hushAlsa();
    SDL_CALL(SDL_SetHint)(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_CALL(SDL_InitSubSystem)(SDL_INIT_AUDIO) != 0) return;
    const SDL_AudioSpec wanted{
        .freq = framesASecond,
        .format = AUDIO_F32SYS,
        .channels = 2,
        .samples = 512,
        .callback =
            [](void* device, Uint8* bytes, int count) {
                static_cast<Device*>(device)->fill_({reinterpret_cast<float*>(bytes), count / sizeof(float)});
            },
        .userdata = this};
    id_ = SDL_CALL(SDL_OpenAudioDevice)(nullptr, 0, &wanted, nullptr, 0);
    isOpen() ? SDL_CALL(SDL_PauseAudioDevice)(id_, 0) : SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_AUDIO);
}

Device::~Device() {
    const std::scoped_lock lock(sdlMutex);
    if (isOpen()) {
        SDL_CALL(SDL_CloseAudioDevice)(id_);
        SDL_CALL(SDL_QuitSubSystem)(SDL_INIT_AUDIO);
    }
    // SDL keeps a little for each thread that calls it, and frees that only for its own threads.
    if (const auto forgetThread = SDL_CALL(SDL_TLSCleanup)) forgetThread();
}

std::optional<Samples> decodeWav(std::string_view bytes) {
    const std::scoped_lock lock(sdlMutex);
    SDL_AudioSpec spec{};
    Uint8* loaded = nullptr;
    Uint32 size = 0;
    SDL_RWops* file = SDL_CALL(SDL_RWFromConstMem)(bytes.data(), static_cast<int>(bytes.size()));
    if (!SDL_CALL(SDL_LoadWAV_RW)(file, 1, &spec, &loaded, &size)) return std::nullopt;
    const std::unique_ptr<Uint8, decltype(&SDL_FreeWAV)> owner(loaded, SDL_CALL(SDL_FreeWAV));

    SDL_AudioCVT conversion{};
    if (SDL_CALL(SDL_BuildAudioCVT)(&conversion, spec.format, spec.channels, spec.freq, AUDIO_S16SYS, 2,
                                    spec.freq) < 0)
        return std::nullopt;
    // It converts in place, and needs room for that.
    Samples samples{std::vector<qint16>(std::size_t{size} * conversion.len_mult / 2 + 1), spec.freq};
    conversion.buf = reinterpret_cast<Uint8*>(samples.stereo.data());
    conversion.len = static_cast<int>(size);
    std::copy_n(loaded, size, conversion.buf);
    if (SDL_CALL(SDL_ConvertAudio)(&conversion) != 0) return std::nullopt;
    samples.stereo.resize(conversion.len_cvt / 4 * std::size_t{2});
    samples.stereo.shrink_to_fit();
    return samples;
}

}  // namespace loopgraph::sdl
