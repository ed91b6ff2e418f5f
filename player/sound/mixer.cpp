#include "player/sound/mixer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/media/sound_decoder.hpp"
#include "player/sound/audio_device.hpp"

namespace loopgraph {

/// Resamples one voice by linear interpolation.
class Mixer::Channel {
public:
    Channel(const Voice& voice, std::shared_ptr<const std::string> file)
        : style(voice.style),
          isPaused(voice.isPaused),
          file_(std::move(file)),
          decoder_(SoundDecoder::open(*file_)),
          gain_(wantedGain()) {}

    SoundStyle style;
    bool isPaused;
    bool isStopped = false;

    bool isFinished() const { return hasEnded_ || (isStopped && gain_ == StereoPair{}); }

    /// A change of volume is spread over the whole buffer, as a sudden one would click.
    void addTo(std::span<float> stereo) {
        if (isPaused && gain_ == StereoPair{}) return;
        const StereoPair goal = wantedGain();
        const double stride =
            static_cast<double>(decoder_->sampleRate()) * style.pitch / AudioDevice::sampleRate;
        for (std::size_t at = 0; at < stereo.size() && catchUp(); at += 2, between_ += stride) {
            const float part = static_cast<float>(at) / static_cast<float>(stereo.size());
            for (const std::size_t side : {0, 1}) {
                const float sample =
                    before_[side] + (after_[side] - before_[side]) * static_cast<float>(between_);
                stereo[at + side] += sample * (gain_[side] + (goal[side] - gain_[side]) * part);
            }
        }
        gain_ = goal;
    }

private:
    using StereoPair = std::array<float, 2>;

    StereoPair wantedGain() const {
        const double volume = isStopped || isPaused ? 0 : style.volume;
        return {static_cast<float>(volume * std::min(1 - style.pan, 1.0)),
                static_cast<float>(volume * std::min(1 + style.pan, 1.0))};
    }

    /// Reads on until the position that is playing lies between two samples. False at the end.
    bool catchUp() {
        for (; between_ >= 1 && !hasEnded_; between_ -= 1) {
            if (decoded_.empty()) decoded_ = decoder_->read();
            if (decoded_.empty() && style.repeats) {
                decoder_->rewind();
                decoded_ = decoder_->read();
            }
            hasEnded_ = decoded_.empty();
            if (hasEnded_) break;
            before_ = std::exchange(after_, {decoded_[0], decoded_[1]});
            decoded_ = decoded_.subspan(2);
        }
        return !hasEnded_;
    }

    std::shared_ptr<const std::string> file_;
    std::unique_ptr<SoundDecoder> decoder_;
    std::span<const float> decoded_;
    StereoPair gain_;
    StereoPair before_{};
    StereoPair after_{};
    double between_ = 1;
    bool hasEnded_ = false;
};

Mixer::Mixer() = default;
Mixer::~Mixer() = default;

void Mixer::start(const Voice& voice, std::shared_ptr<const std::string> file) {
    auto channel = std::make_unique<Channel>(voice, std::move(file));
    const std::scoped_lock lock(mutex_);
    channels_[voice.id] = std::move(channel);
}

void Mixer::update(std::span<const Voice> voices) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, channel] : channels_) {
        const auto voice = std::ranges::find(voices, id, &Voice::id);
        channel->isStopped = voice == voices.end();
        if (channel->isStopped) continue;
        channel->style = voice->style;
        channel->isPaused = voice->isPaused;
    }
}

void Mixer::mix(std::span<float> stereo) {
    std::ranges::fill(stereo, 0);
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, channel] : channels_) channel->addTo(stereo);
    std::erase_if(channels_, [](const auto& entry) { return entry.second->isFinished(); });
    for (float& sample : stereo) sample = std::clamp(sample, -1.0F, 1.0F);
}

}  // namespace loopgraph
