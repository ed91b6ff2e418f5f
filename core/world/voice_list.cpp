#include "core/world/voice_list.hpp"

#include <algorithm>

namespace loopgraph {
namespace {

/// Unlike std::clamp, it lets no NaN through.
double within(double value, double lowest, double highest) {
    return value > lowest ? std::min(value, highest) : lowest;
}

}  // namespace

Sounds::Id VoiceList::play(Sound sound, const SoundStyle& style) {
    if (voices_.size() == mostVoices) {
        voices_.erase(std::ranges::min_element(voices_, {}, [&](const Voice& voice) {
            return std::pair(voice.style.repeats, voice.id == music_);
        }));
    }
    const SoundStyle sane{within(style.volume, 0, 1), within(style.pitch, 0.125, 8), within(style.pan, -1, 1),
                          style.repeats};
    return voices_.emplace_back(Voice{Id{++played_}, sound, sane}).id;
}

Sounds::Id VoiceList::playMusic(Sound sound, double volume) {
    const auto playing = std::ranges::find(voices_, music_, &Voice::id);
    if (playing == voices_.end() || playing->sound != sound) {
        stop(music_);
        music_ = play(sound, {.repeats = true});
    }
    setVolume(music_, volume);
    return music_;
}

void VoiceList::stop(Id id) {
    std::erase_if(voices_, [&](const Voice& voice) { return voice.id == id; });
    if (id == music_) music_ = Id::None;
}

void VoiceList::setVolume(Id id, double volume) {
    const auto voice = std::ranges::find(voices_, id, &Voice::id);
    if (voice != voices_.end()) voice->style.volume = within(volume, 0, 1);
}

}  // namespace loopgraph
