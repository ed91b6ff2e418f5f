#include "player/sound/speaker.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <utility>

#include "core/model/text.hpp"
#include "core/world/assets.hpp"
#include "player/sound/audio_device.hpp"

namespace loopgraph {
namespace {

bool isEndless(const Voice& voice) {
    return voice.style.repeats && !voice.isEnding;
}

/// Starts voices in a mixer. Voices of one file share its bytes, which are freed when the last has ended.
class VoiceStarter {
public:
    explicit VoiceStarter(Mixer& mixer) : mixer_(mixer) {}

    /// The files may have changed, so each is read again.
    void forgetFiles() { loaded_.clear(); }
    void forgetVoices() { started_.clear(); }

    /// Starts those that are new, and returns a warning for each that fails.
    std::vector<std::string> follow(const std::vector<Voice>& voices, const Files& files, bool isAnotherRun) {
        std::vector<std::string> warnings;
        std::map<std::uint64_t, Started> listed;
        for (const Voice& voice : voices) {
            const auto known = started_.find(voice.id);
            Started& started = listed[voice.id] = known == started_.end() ? Started() : known->second;
            if (voice.isEnding || (known != started_.end() && !isAnotherRun)) continue;
            std::shared_ptr<const std::string> file = loaded_[voice.path].lock();
            try {
                if (!file) file = std::make_shared<std::string>(files.read(voice.path, Assets::maxFileBytes));
                const std::shared_ptr<const std::string> playing = started.file.lock();
                const bool playsOn =
                    playing && isEndless(voice) && started.pitch == voice.style.pitch && *playing == *file;
                if (!playsOn) mixer_.start(voice, file);
                started = {playsOn ? playing : file, voice.style.pitch};
                loaded_[voice.path] = started.file;
            } catch (const std::exception& error) {
                warnings.push_back(concat(file ? concat("The file `", voice.path, "` ") : "", error.what()));
            }
        }
        started_ = std::move(listed);
        return warnings;
    }

private:
    struct Started {
        std::weak_ptr<const std::string> file;
        double pitch = 0;
    };

    Mixer& mixer_;
    std::map<std::string, std::weak_ptr<const std::string>> loaded_;
    std::map<std::uint64_t, Started> started_;
};

}  // namespace

void Speaker::changeRun(std::shared_ptr<const Files> files, std::vector<Voice> past) {
    next_.files = std::move(files);
    ++next_.run;
    isStopped_ = false;
    if (past.empty()) next_.firstRunOfPlay = next_.run;
    skipped_.clear();
    for (const Voice& voice : past) skipped_.insert(voice.id);
    play(std::move(past));
}

std::vector<std::string> Speaker::play(std::vector<Voice> voices) {
    const std::set<std::uint64_t> skippedBefore = std::exchange(skipped_, {});
    for (const Voice& voice : voices) {
        if (!isEndless(voice) && (isMuted_ || skippedBefore.contains(voice.id))) skipped_.insert(voice.id);
    }
    std::erase_if(voices, [&](const Voice& voice) { return isStopped_ || skipped_.contains(voice.id); });
    if (!thread_.joinable() && (isMuted_ || voices.empty())) return {};
    next_.voices = std::move(voices);
    next_.isMuted = isMuted_;

    const std::scoped_lock lock(mutex_);
    if (next_ != wanted_) {
        wanted_ = next_;
        isBehind_ = true;
        if (!thread_.joinable())
            thread_ = std::jthread([this](const std::stop_token& token) { work(token); });
        changed_.notify_one();
    }
    return std::exchange(warnings_, {});
}

void Speaker::stop() {
    isStopped_ = true;
    play({});
}

bool Speaker::isPlayingEffects() const {
    const std::scoped_lock lock(mutex_);
    if (hasNoDevice_) return false;
    if (!isBehind_) return mixer_.isPlayingEffects();
    return std::ranges::any_of(wanted_.voices, [](const Voice& voice) { return !voice.style.repeats; });
}

void Speaker::work(const std::stop_token& token) {
    AudioDevice device([this](std::span<float> stereo) { mixer_.mix(stereo); });
    VoiceStarter starter(mixer_);
    Request done;
    std::unique_lock lock(mutex_);
    hasNoDevice_ = !device.isOpen();
    const auto hasWork = [&] { return isBehind_ && device.isOpen(); };
    while (device.isAvailable() && !token.stop_requested()) {
        lock.unlock();
        device.reopenIfLost();
        lock.lock();
        hasNoDevice_ = !device.isOpen();
        if (!changed_.wait_for(lock, token, std::chrono::seconds(1), hasWork) || token.stop_requested())
            continue;
        const Request before = std::exchange(done, wanted_);
        lock.unlock();

        const bool isAnotherRun = done.run != before.run;
        if (isAnotherRun) starter.forgetFiles();
        if (done.firstRunOfPlay != before.firstRunOfPlay) {
            starter.forgetVoices();
            mixer_.update({});
        }
        if (done.isMuted) mixer_.setHeld(true);
        // The new ones first, so that the old music does not fade while a long file is read.
        const std::vector<std::string> failures = starter.follow(done.voices, *done.files, isAnotherRun);
        mixer_.update(done.voices);
        mixer_.setHeld(done.isMuted);

        lock.lock();
        warnings_.insert(warnings_.end(), failures.begin(), failures.end());
        isBehind_ = done != wanted_;
    }
}

}  // namespace loopgraph
