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

    /// Throws as SoundDecoder::open() does.
    void start(const Voice& voice, std::shared_ptr<const std::string> file);
    /// Takes over their volume and pausing. The voices that are not among them stop.
    void update(std::span<const Voice> voices);
    /// Left and right by turns, at the rate of an AudioDevice.
    void mix(std::span<float> stereo);

private:
    class Channel;

    std::mutex mutex_;
    std::map<std::uint64_t, std::unique_ptr<Channel>> channels_;
};

}  // namespace loopgraph
