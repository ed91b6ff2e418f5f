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

    bool isOpen() const { return id_ != 0; }

private:
    Fill fill_;
    std::uint32_t id_ = 0;
};

}  // namespace loopgraph
