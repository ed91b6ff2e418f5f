#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace loopgraph {

/// The default sound device, which asks for its samples from a thread of its own. Without SDL, it does not
/// open.
class AudioDevice {
public:
    static constexpr int sampleRate = 48'000;
    /// Left and right by turns.
    using Fill = std::function<void(std::span<float>)>;

    /// It can take long.
    explicit AudioDevice(Fill fill);
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    ~AudioDevice();

    /// Whether there was a device at the start.
    bool isAvailable() const { return isAvailable_; }
    bool isOpen() const { return id_ != 0; }
    /// SDL stops a device for good when it is unplugged, or its sound server restarts. It must be available.
    void reopenIfLost();

private:
    void open();

    Fill fill_;
    std::uint32_t id_ = 0;
    bool isAvailable_ = false;
};

}  // namespace loopgraph
