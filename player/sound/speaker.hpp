#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "core/model/files.hpp"
#include "player/sound/mixer.hpp"

namespace loopgraph {

/// Plays the voices of a run. The device is opened at the first sound, and files are read, on a thread of
/// its own: the game waits for neither. No device is no error, and one that is lost is opened again.
class Speaker {
public:
    /// The voices are from now on another run's, with paths in those files. `past` is what that run has asked
    /// for on its way here, as after going back in time. Of those, only what repeats is heard. If that is
    /// playing already, and its file has not changed, it plays on.
    void changeRun(std::shared_ptr<const Files> files, std::vector<Voice> past = {});

    /// Takes all that is to be heard now, and returns a warning for each file that has failed since the last
    /// call.
    std::vector<std::string> play(std::vector<Voice> voices);

    /// Meanwhile, what repeats waits where it is. Any other voice that is listed is not heard afterwards
    /// either. It counts from the next play().
    void setMuted(bool isMuted) { isMuted_ = isMuted; }

    /// Is silent until the next run.
    void stop();

    /// Whether a voice that has an end has not reached it yet.
    bool isPlayingEffects() const;

private:
    struct Request {
        std::shared_ptr<const Files> files;
        std::uint64_t run = 0;
        std::uint64_t firstRunOfPlay = 0;  // Nothing plays on from the runs before that.
        std::vector<Voice> voices;
        bool isMuted = false;
        bool operator==(const Request&) const = default;
    };

    void work(const std::stop_token& token);

    Request next_;
    bool isMuted_ = false;
    bool isStopped_ = false;
    std::set<std::uint64_t> skipped_;
    Mixer mixer_;
    mutable std::mutex mutex_;  // For the next four.
    Request wanted_;
    std::vector<std::string> warnings_;
    bool isBehind_ = false;
    bool hasNoDevice_ = false;
    std::condition_variable_any changed_;
    std::jthread thread_;
};

}  // namespace loopgraph
