#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <variant>

#include "core/world/voice_list.hpp"
#include "player/sound/sdl.hpp"

namespace loopgraph {

/// A sound file in memory: a WAV's samples; or an Ogg's bytes, which are decoded as they play.
using Clip = std::variant<sdl::Samples, std::string>;

/// Adds up the voices that are playing. One thread may change them while another asks for their sound.
class Mixer {
public:
    /// The number of a stage, and of a voice in it.
    using Key = std::pair<std::uint64_t, Sounds::Id>;
    struct Setting {
        Sound sound;
        SoundStyle style;
        bool isPaused = false;
        bool operator==(const Setting&) const = default;
    };
    using Settings = std::map<Key, Setting>;

    Mixer();
    ~Mixer();

    /// False if the clip cannot be decoded.
    bool start(Key key, std::shared_ptr<const Clip> clip, const Setting& setting);
    /// The voices that are not among them stop.
    void adjust(const Settings& settings);
    /// Left and right by turns.
    void mix(std::span<float> stereo);

private:
    class Voice;

    std::mutex mutex_;
    std::map<Key, std::unique_ptr<Voice>> voices_;
};

}  // namespace loopgraph
