#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "loopgraph/body.hpp"

namespace loopgraph {

/// What one life of a loop has asked to hear. The core plays nothing: the host reads the voices after its
/// steps, starts the new ones and stops those that have gone.
class VoiceList final : public Sounds {
public:
    struct Voice {
        Id id;
        Sound sound;
        SoundStyle style;
    };
    static constexpr std::size_t mostVoices = 32;

    Id play(Sound sound, const SoundStyle& style = {}) override;
    Id playMusic(Sound sound, double volume = 1) override;
    void stop(Id id) override;
    void setVolume(Id id, double volume) override;
    Id music() const override { return music_; }

    /// Oldest first. One that has played to its end is still listed.
    std::span<const Voice> voices() const { return voices_; }

private:
    std::vector<Voice> voices_;
    Id music_ = Id::None;
    std::uint64_t played_ = 0;
};

}  // namespace loopgraph
