#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "loopgraph/body.hpp"

namespace loopgraph {

/// Adds up the voices that are playing. One thread may change them while another asks for their samples.
class Mixer {
public:
    Mixer();
    ~Mixer();

    /// It takes the place of a voice with the same id. Throws as SoundDecoder::open() does.
    void start(const Voice& voice, std::shared_ptr<const std::string> file);
    /// Takes over their volumes, fades and pausing. The voices that are not among them stop.
    void update(std::span<const Voice> voices);
    /// While it is held it gives silence, and every voice and fade waits where it is.
    void setHeld(bool isHeld);
    /// Left and right by turns, at the rate of an AudioDevice.
    void mix(std::span<float> stereo);

    /// Whether a voice that has an end is on its way there.
    bool isPlayingEffects() const;

private:
    class Channel;

    mutable std::mutex mutex_;
    std::multimap<std::uint64_t, std::unique_ptr<Channel>> channels_;
    bool isHeld_ = false;
    bool wasHeld_ = false;  // In the last buffer.
};

}  // namespace loopgraph
