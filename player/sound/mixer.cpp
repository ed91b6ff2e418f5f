#include "player/sound/mixer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "player/sound/ogg_stream.hpp"

namespace loopgraph {
namespace {

using Frame = std::array<float, 2>;

/// Reads a clip from its start, a frame at a time.
class Reader {
public:
    explicit Reader(std::shared_ptr<const Clip> clip) : clip_(std::move(clip)) {
        if (const auto* bytes = std::get_if<std::string>(clip_.get())) {
            ogg_.emplace(*bytes);
        } else {
            rewind();
        }
    }

    bool isSound() const { return framesASecond() >= 1 && framesASecond() <= 384'000; }
    double framesASecond() const {
        return static_cast<double>(ogg_ ? ogg_->framesASecond()
                                        : std::get<sdl::Samples>(*clip_).framesASecond);
    }

    void rewind() {
        if (ogg_) ogg_->rewind();
        ready_ = ogg_ ? std::span<const qint16>() : std::get<sdl::Samples>(*clip_).stereo;
    }

    std::optional<Frame> next() {
        if (ready_.empty() && ogg_) {
            ready_ = ogg_->read();
            if (!isSound()) ready_ = {};
        }
        if (ready_.empty()) return std::nullopt;
        const Frame frame{static_cast<float>(ready_[0]) / 32768, static_cast<float>(ready_[1]) / 32768};
        ready_ = ready_.subspan(2);
        return frame;
    }

private:
    std::shared_ptr<const Clip> clip_;
    std::optional<OggStream> ogg_;
    std::span<const qint16> ready_;
};

Frame gainOf(const SoundStyle& style) {
    return {static_cast<float>(style.volume * std::min(1 - style.pan, 1.0)),
            static_cast<float>(style.volume * std::min(1 + style.pan, 1.0))};
}

}  // namespace

class Mixer::Voice {
public:
    Voice(std::shared_ptr<const Clip> clip, const Setting& first)
        : reader(std::move(clip)), setting(first), gain_(first.isPaused ? Frame{} : gainOf(first.style)) {}

    Reader reader;
    Setting setting;
    bool isStopped = false;

    bool isOver() const { return hasEnded_ || (isStopped && gain_ == Frame{}); }

    /// A change of volume is spread over the stretch, as a sudden one would click.
    void addTo(std::span<float> stereo) {
        const Frame goal = isStopped || setting.isPaused ? Frame{} : gainOf(setting.style);
        if (setting.isPaused && gain_ == Frame{}) return;
        const double stride = reader.framesASecond() * setting.style.pitch / sdl::framesASecond;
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
    /// Reads on until the place that is playing lies between two frames. False at the end.
    bool catchUp() {
        for (; between_ >= 1 && !hasEnded_; between_ -= 1) {
            std::optional<Frame> frame = reader.next();
            if (!frame && setting.style.repeats) {
                reader.rewind();
                frame = reader.next();
            }
            hasEnded_ = !frame;
            before_ = std::exchange(after_, frame.value_or(Frame{}));
        }
        return !hasEnded_;
    }

    Frame gain_;
    Frame before_{};
    Frame after_{};
    double between_ = 1;
    bool hasEnded_ = false;
};

Mixer::Mixer() = default;
Mixer::~Mixer() = default;

bool Mixer::start(Key key, std::shared_ptr<const Clip> clip, const Setting& setting) {
    auto voice = std::make_unique<Voice>(std::move(clip), setting);
    if (!voice->reader.isSound()) return false;
    const std::scoped_lock lock(mutex_);
    voices_[key] = std::move(voice);
    return true;
}

void Mixer::adjust(const Settings& settings) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [key, voice] : voices_) {
        const auto setting = settings.find(key);
        voice->isStopped = setting == settings.end();
        if (!voice->isStopped) voice->setting = setting->second;
    }
}

void Mixer::mix(std::span<float> stereo) {
    std::ranges::fill(stereo, 0);
    const std::scoped_lock lock(mutex_);
    for (const auto& [key, voice] : voices_) voice->addTo(stereo);
    std::erase_if(voices_, [](const auto& entry) { return entry.second->isOver(); });
    for (float& sample : stereo) sample = std::clamp(sample, -1.0F, 1.0F);
}

}  // namespace loopgraph
