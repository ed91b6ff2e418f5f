#include "player/sound/mixer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/media/sound_decoder.hpp"
#include "player/sound/audio_device.hpp"

namespace loopgraph {

using StereoSample = std::array<float, 2>;

/// The samples of a file, one after the other, and from the start again if it repeats.
class SampleReader {
public:
    explicit SampleReader(std::shared_ptr<const std::string> file)
        : file_(std::move(file)), decoder_(SoundDecoder::open(*file_)) {}

    double sampleRate() const { return static_cast<double>(decoder_->sampleRate()); }

    /// False at the end.
    bool read(StereoSample& sample, bool repeats) {
        if (decoded_.empty()) decoded_ = decoder_->read();
        if (decoded_.empty() && repeats) rewind();
        if (decoded_.empty()) return false;
        for (const std::size_t side : {0, 1}) {
            const float step = std::abs(decoded_[side] - std::exchange(last_[side], decoded_[side]));
            usualStep_ = std::max(step, usualStep_ * decay) + tiny;
            seam_[side] = std::abs(seam_[side]) < tiny ? 0 : seam_[side] * decay;
            sample[side] = decoded_[side] + seam_[side];
        }
        decoded_ = decoded_.subspan(2);
        ++samplesRead_;
        return true;
    }

private:
    static constexpr float decay = 0.995F;  // To a tenth in about 10 ms.
    static constexpr float tiny = 1e-9F;    // Keeps what decays from becoming denormal, which is slow.

    /// Where the start of a file does not fit its end, the jump would click, so it is spread out. In a very
    /// short file, the jump is part of the wave's shape.
    void rewind() {
        decoder_->rewind();
        decoded_ = decoder_->read();
        if (decoded_.empty() || std::exchange(samplesRead_, 0) < decoder_->sampleRate() / 10) return;
        for (const std::size_t side : {0, 1}) {
            const float jump = last_[side] - decoded_[side];
            if (std::abs(jump) > 2 * usualStep_) seam_[side] += jump;
        }
    }

    std::shared_ptr<const std::string> file_;
    std::unique_ptr<SoundDecoder> decoder_;
    std::span<const float> decoded_;
    StereoSample last_{};
    StereoSample seam_{};  // Is added to the samples.
    float usualStep_ = 0;  // The largest between two recent samples.
    long samplesRead_ = 0;
};

/// Resamples one voice by linear interpolation, and fades it.
class Mixer::Channel {
public:
    Channel(const Voice& voice, std::shared_ptr<const std::string> file) : reader_(std::move(file)) {
        follow(voice);
        if (voice.style.fade == 0) volume_ = goal_;
    }

    void follow(const Voice& voice) {
        if (isStopped_) return;
        style_ = voice.style;
        isPaused_ = voice.isPaused;
        isEnding_ = voice.isEnding;
        const double goal = isPaused_ ? 0 : style_.volume;
        if (goal != goal_) fadeTo(goal, style_.fade);
    }

    void stop() {
        isStopped_ = isEnding_ = isPaused_ = true;
        fadeTo(0, 0);
    }

    bool isStopped() const { return isStopped_; }
    bool isFinished() const { return hasEnded_ || (isEnding_ && volume_ == 0); }
    bool isPlayingEffect() const { return !style_.repeats && !isPaused_ && style_.volume > 0; }

    void addTo(std::span<float> stereo) {
        const double stride = reader_.sampleRate() * style_.pitch / AudioDevice::sampleRate;
        const std::array pan{std::min(1 - style_.pan, 1.0), std::min(1 + style_.pan, 1.0)};
        for (std::size_t at = 0; at < stereo.size() && !(isPaused_ && volume_ == 0) && catchUp();
             at += 2, between_ += stride) {
            volume_ = std::clamp(goal_, volume_ - slope_, volume_ + slope_);
            for (const std::size_t side : {0, 1}) {
                const double sample = before_[side] + (after_[side] - before_[side]) * between_;
                stereo[at + side] += static_cast<float>(sample * volume_ * pan[side]);
            }
        }
    }

private:
    /// A sudden change would click, so each takes a little time.
    void fadeTo(double goal, double seconds) {
        constexpr double shortest = 0.01;
        goal_ = goal;
        slope_ = std::abs(goal - volume_) / (std::max(seconds, shortest) * AudioDevice::sampleRate);
    }

    /// Reads on until the position that is playing lies between two samples. False at the end.
    bool catchUp() {
        for (; between_ >= 1 && !hasEnded_; between_ -= 1) {
            before_ = after_;
            hasEnded_ = !reader_.read(after_, style_.repeats);
        }
        return !hasEnded_;
    }

    SampleReader reader_;
    SoundStyle style_;
    StereoSample before_{};
    StereoSample after_{};
    double between_ = 1;
    double volume_ = 0;
    double goal_ = 0;
    double slope_ = 0;  // For each sample.
    bool isPaused_ = false;
    bool isEnding_ = false;
    bool isStopped_ = false;
    bool hasEnded_ = false;
};

Mixer::Mixer() = default;
Mixer::~Mixer() = default;

void Mixer::start(const Voice& voice, std::shared_ptr<const std::string> file) {
    auto channel = std::make_unique<Channel>(voice, std::move(file));
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, other] : channels_) {
        if (id == voice.id) other->stop();
    }
    channels_.emplace(voice.id, std::move(channel));
}

void Mixer::update(std::span<const Voice> voices) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, channel] : channels_) {
        const auto voice = std::ranges::find(voices, id, &Voice::id);
        voice == voices.end() ? channel->stop() : channel->follow(*voice);
    }
}

void Mixer::setHeld(bool isHeld) {
    const std::scoped_lock lock(mutex_);
    isHeld_ = isHeld;
}

void Mixer::mix(std::span<float> stereo) {
    std::ranges::fill(stereo, 0);
    const std::scoped_lock lock(mutex_);
    const bool isSilent = isHeld_ && (wasHeld_ || channels_.empty());
    for (const auto& [id, channel] : channels_) {
        if (!isSilent) channel->addTo(stereo);
    }
    std::erase_if(channels_, [&](const auto& entry) {
        return entry.second->isFinished() || (isSilent && entry.second->isStopped());
    });
    // Holding and letting go are spread over one buffer.
    const float from = std::exchange(wasHeld_, isHeld_) ? 0 : 1;
    const float slope = ((isHeld_ ? 0.0F : 1.0F) - from) / static_cast<float>(stereo.size());
    for (std::size_t at = 0; at < stereo.size(); ++at)
        stereo[at] = std::clamp(stereo[at], -1.0F, 1.0F) * (from + slope * static_cast<float>(at - at % 2));
}

bool Mixer::isPlayingEffects() const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(channels_, [](const auto& entry) { return entry.second->isPlayingEffect(); });
}

}  // namespace loopgraph
