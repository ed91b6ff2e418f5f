#pragma once

#include <cstdint>
#include <memory>
#include <set>

#include "core/world/voice_list.hpp"

namespace loopgraph {

class Run;

/// Plays what the loops of one run ask to hear. The device is opened at the first sound, and files are read,
/// on a thread of its own: the game waits for neither. No device is no error.
class Speaker {
public:
    /// The run must outlive it. It is warned of a sound that cannot be decoded.
    explicit Speaker(Run& run);
    ~Speaker();

    /// To be called after the run has stepped. Short sounds that begin while it is muted are never heard.
    void follow(bool isMuted);

private:
    class Worker;

    Run& run_;
    std::set<std::pair<std::uint64_t, Sounds::Id>> missed_;
    std::unique_ptr<Worker> worker_;
};

}  // namespace loopgraph
