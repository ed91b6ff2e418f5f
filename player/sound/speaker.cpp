#include "player/sound/speaker.hpp"

#include <condition_variable>
#include <thread>

#include "core/model/text.hpp"
#include "core/runtime/loop_resources.hpp"
#include "core/runtime/run.hpp"
#include "player/sound/mixer.hpp"

namespace loopgraph {
namespace {

/// All that is to be heard now.
struct Order {
    Mixer::Settings voices;
    std::map<std::uint16_t, std::string> paths;  ///< Of the sounds that are worth keeping in memory.
};

}  // namespace

class Speaker::Worker {
public:
    explicit Worker(const Files& files)
        : files_(files), thread_([this](const std::stop_token& stop) { work(stop); }) {}

    void post(Mixer::Settings voices, const Assets& assets) {
        const std::scoped_lock lock(mutex_);
        const auto forgotten =
            std::erase_if(order_.paths, [&](const auto& entry) { return !assets.isInUse(entry.first); });
        if (forgotten == 0 && voices == order_.voices) return;
        for (const auto& [key, voice] : voices)
            order_.paths.try_emplace(voice.sound.id, assets.path(voice.sound.id));
        order_.voices = std::move(voices);
        isNew_ = true;
        posted_.notify_one();
    }

    std::vector<std::string> takeWarnings() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(warnings_, {});
    }

private:
    void work(const std::stop_token& stop) {
        const sdl::Device device([this](std::span<float> stereo) { mixer_.mix(stereo); });
        for (Order last; device.isOpen();) {
            std::unique_lock lock(mutex_);
            if (!posted_.wait(lock, stop, [&] { return std::exchange(isNew_, false); })) return;
            Order order = order_;
            lock.unlock();

            mixer_.adjust(order.voices);
            std::erase_if(clips_, [&](const auto& entry) { return !order.paths.contains(entry.first); });
            for (const auto& [key, voice] : order.voices) {
                if (!last.voices.contains(key)) start(key, voice, order.paths[voice.sound.id]);
            }
            last = std::move(order);
        }
    }

    void start(Mixer::Key key, const Mixer::Setting& voice, const std::string& path) {
        try {
            std::shared_ptr<const Clip>& clip = clips_[voice.sound.id];
            if (!clip) clip = load(path);
            if (!clip || !mixer_.start(key, clip, voice))
                throw std::runtime_error(concat("The sound `", path, "` cannot be decoded."));
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex_);
            warnings_.emplace_back(error.what());
        }
    }

    std::shared_ptr<const Clip> load(const std::string& path) const {
        std::string bytes = files_.read(path, Assets::mostFileBytes);
        if (bytes.starts_with("OggS")) return std::make_shared<Clip>(std::move(bytes));
        std::optional<sdl::Samples> samples = sdl::decodeWav(bytes);
        return samples ? std::make_shared<Clip>(std::move(*samples)) : nullptr;
    }

    const Files& files_;
    Mixer mixer_;
    std::map<std::uint16_t, std::shared_ptr<const Clip>> clips_;

    std::mutex mutex_;  // For the next three.
    Order order_;
    bool isNew_ = false;
    std::vector<std::string> warnings_;
    std::condition_variable_any posted_;
    std::jthread thread_;
};

Speaker::Speaker(Run& run) : run_(run) {
    // A run that has been rewound to here must not sound all its past at once.
    if (run.stepNumber() > 0) follow(true);
}

Speaker::~Speaker() = default;

void Speaker::follow(bool isMuted) {
    Mixer::Settings voices;
    std::set<Mixer::Key> missed;
    const std::size_t height = run_.isRunning() ? run_.state().stack.size() : 0;
    for (std::size_t level = 0; level < height; ++level) {
        const LoopResources* stage = run_.stage(level);
        if (!stage) continue;
        for (const VoiceList::Voice& voice : stage->sounds.voices()) {
            const Mixer::Key key(stage->number, voice.id);
            if (isMuted || (!voice.style.repeats && missed_.contains(key))) {
                missed.insert(key);
            } else {
                voices[key] = {voice.sound, voice.style, level + 1 < height};
            }
        }
    }
    missed_ = std::move(missed);
    if (!worker_ && voices.empty()) return;
    if (!worker_) worker_ = std::make_unique<Worker>(run_.assets().files());
    worker_->post(std::move(voices), run_.assets());
    for (const std::string& warning : worker_->takeWarnings()) run_.warnOnce(warning);
}

}  // namespace loopgraph
