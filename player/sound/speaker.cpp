#include "player/sound/speaker.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/model/text.hpp"
#include "core/world/assets.hpp"
#include "player/sound/audio_device.hpp"
#include "player/sound/mixer.hpp"

namespace loopgraph {

std::vector<std::string> Speaker::play(std::vector<Voice> voices, bool isMuted) {
    const std::set<std::uint64_t> skippedBefore = std::exchange(skipped_, {});
    for (const Voice& voice : voices) {
        if (isMuted || (!voice.style.repeats && skippedBefore.contains(voice.id))) skipped_.insert(voice.id);
    }
    std::erase_if(voices, [&](const Voice& voice) { return skipped_.contains(voice.id); });

    const std::scoped_lock lock(mutex_);
    if (voices != wanted_) {
        wanted_ = std::move(voices);
        if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
        changed_.notify_one();
    }
    return std::exchange(warnings_, {});
}

void Speaker::work(const std::stop_token& stop) {
    Mixer mixer;
    const AudioDevice device([&](std::span<float> stereo) { mixer.mix(stereo); });
    std::map<std::string, std::shared_ptr<const std::string>> loaded;
    for (std::vector<Voice> voices; device.isOpen();) {
        std::unique_lock lock(mutex_);
        if (!changed_.wait(lock, stop, [&] { return wanted_ != voices; })) return;
        const std::vector<Voice> before = std::exchange(voices, wanted_);
        lock.unlock();

        mixer.update(voices);
        std::erase_if(loaded, [&](const auto& file) {
            return std::ranges::count(voices, file.first, &Voice::path) == 0;
        });
        for (const Voice& voice : voices) {
            if (std::ranges::count(before, voice.id, &Voice::id) > 0) continue;
            std::shared_ptr<const std::string>& file = loaded[voice.path];
            try {
                if (!file)
                    file = std::make_shared<std::string>(files_->read(voice.path, Assets::maxFileBytes));
                mixer.start(voice, file);
            } catch (const std::exception& error) {
                const std::scoped_lock warningLock(mutex_);
                warnings_.push_back(concat(file ? concat("The file `", voice.path, "` ") : "", error.what()));
            }
        }
    }
}

}  // namespace loopgraph
