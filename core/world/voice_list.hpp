#pragma once

#include <cstdint>
#include <vector>

#include "loopgraph/body.hpp"

namespace loopgraph {

class Assets;

/// What the loops of a run have asked to hear. The core plays nothing: a host reads the list after its steps.
class VoiceList {
public:
    static constexpr std::size_t maxPerLoop = 32;

    /// Oldest first. The voices of the loops beneath that level of the stack are paused.
    std::vector<Voice> list(const Assets& assets, std::size_t topLevel) const;

private:
    friend class LoopSounds;
    struct PlayingSound {
        Sounds::Id id;
        std::size_t level;
        Sound sound;
        SoundStyle style;
    };

    std::vector<PlayingSound> playing_;
    std::uint64_t lastId_ = 0;
};

/// The part of the list that belongs to the loop at one level of the stack, and ends with it.
class LoopSounds final : public Sounds {
public:
    LoopSounds(VoiceList& voices, std::size_t level) : voices_(voices), level_(level) {}
    LoopSounds(const LoopSounds&) = delete;
    LoopSounds& operator=(const LoopSounds&) = delete;
    ~LoopSounds();

    Id play(Sound sound, const SoundStyle& style = {}) override;
    Id playMusic(Sound sound, double volume = 1) override;
    void stop(Id id) override;
    void setVolume(Id id, double volume) override;
    Id music() const override { return find(music_) ? music_ : Id::None; }

private:
    VoiceList::PlayingSound* find(Id id) const;

    VoiceList& voices_;
    std::size_t level_;
    Id music_ = Id::None;
};

}  // namespace loopgraph
