#include "core/world/voice_list.hpp"

#include <algorithm>
#include <tuple>

#include "core/world/assets.hpp"

namespace loopgraph {
namespace {

/// Unlike std::clamp, it lets no NaN through.
double clampNumber(double value, double lowest, double highest) {
    return value > lowest ? std::min(value, highest) : lowest;
}

}  // namespace

std::vector<Voice> VoiceList::list(const Assets& assets, std::size_t topLevel) const {
    std::vector<Voice> voices;
    for (const auto& [id, level, sound, style] : playing_)
        voices.push_back(
            {static_cast<std::uint64_t>(id), std::string(assets.path(sound.id)), style, level < topLevel});
    return voices;
}

LoopSounds::~LoopSounds() {
    std::erase_if(voices_.playing_, [&](const auto& voice) { return voice.level == level_; });
}

Sounds::Id LoopSounds::play(Sound sound, const SoundStyle& style) {
    auto& playing = voices_.playing_;
    if (std::ranges::count(playing, level_, &VoiceList::PlayingSound::level) == VoiceList::maxPerLoop) {
        playing.erase(std::ranges::min_element(playing, {}, [&](const auto& voice) {
            return std::tuple(voice.level != level_, voice.style.repeats, voice.id == music_);
        }));
    }
    playing.push_back({Id{++voices_.lastId_},
                       level_,
                       sound,
                       {clampNumber(style.volume, 0, 1), clampNumber(style.pitch, 0.125, 8),
                        clampNumber(style.pan, -1, 1), style.repeats}});
    return playing.back().id;
}

Sounds::Id LoopSounds::playMusic(Sound sound, double volume) {
    if (const auto* playing = find(music_); !playing || playing->sound != sound) {
        stop(music_);
        music_ = play(sound, {.repeats = true});
    }
    setVolume(music_, volume);
    return music_;
}

void LoopSounds::stop(Id id) {
    std::erase_if(voices_.playing_, [&](const auto& voice) { return voice.id == id; });
}

void LoopSounds::setVolume(Id id, double volume) {
    if (auto* voice = find(id)) voice->style.volume = clampNumber(volume, 0, 1);
}

VoiceList::PlayingSound* LoopSounds::find(Id id) const {
    const auto found = std::ranges::find(voices_.playing_, id, &VoiceList::PlayingSound::id);
    return found == voices_.playing_.end() ? nullptr : &*found;
}

}  // namespace loopgraph
