#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "core/model/files.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph {

/// Plays the voices of one run. The device is opened at the first sound, and files are read, on a thread of
/// its own: the game waits for neither. No device is no error.
class Speaker {
public:
    /// The voices' paths are looked up in these.
    explicit Speaker(std::shared_ptr<const Files> files) : files_(std::move(files)) {}

    /// Takes all that is to be heard now, and returns a warning for each file that has failed since the last
    /// call. A voice that does not repeat, and is listed while muted, is not heard afterwards either.
    std::vector<std::string> play(std::vector<Voice> voices, bool isMuted = false);

private:
    void work(const std::stop_token& stop);

    std::shared_ptr<const Files> files_;
    std::set<std::uint64_t> skipped_;
    std::mutex mutex_;  // For the next two.
    std::vector<Voice> wanted_;
    std::vector<std::string> warnings_;
    std::condition_variable_any changed_;
    std::jthread thread_;
};

}  // namespace loopgraph
