#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/world/assets.hpp"

namespace loopgraph {

struct SoundStyle {
    double volume = 1;  ///< From 0 to 1.
    double pitch = 1;   ///< 2 is twice as fast, and an octave higher. From 1/8 to 8.
    double pan = 0;     ///< From -1, left, to 1, right.
    bool repeats = false;
    bool operator==(const SoundStyle&) const = default;
};

/// What one life of a loop has asked to hear. The core plays nothing: the host reads the voices after its
/// steps, starts the new ones and stops those that have gone. A game cannot learn that a sound has come to
/// its end, as its run would then depend on the sound device.
class Sounds {
public:
    enum class Id : std::uint64_t { None };
    struct Voice {
        Id id;
        Sound sound;
        SoundStyle style;
    };
    /// One more takes the place of the oldest: of those that do not repeat, if there are any.
    static constexpr std::size_t mostVoices = 32;

    Id play(Sound sound, const SoundStyle& style = {});
    /// Repeats, and takes the place of the last music. If that is the same, it plays on.
    Id playMusic(Sound sound, double volume = 1);
    /// These do no harm to one that has gone.
    void stop(Id id);
    void setVolume(Id id, double volume);
    Id music() const { return music_; }

    /// Oldest first. One that has played to its end is still listed.
    std::span<const Voice> voices() const { return voices_; }

private:
    std::vector<Voice> voices_;
    Id music_ = Id::None;
    std::uint64_t played_ = 0;
};

}  // namespace loopgraph
