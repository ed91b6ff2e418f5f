#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <QtGlobal>

// What the player needs of SDL. It is loaded when a game first makes a sound, and not with the program: it
// brings some fifty libraries along, which would delay every first frame. Without it, games are silent.

namespace loopgraph::sdl {

constexpr int framesASecond = 48'000;

/// The default sound device, which asks for its sound from a thread of its own.
class Device {
public:
    /// Left and right by turns.
    using Fill = std::function<void(std::span<float>)>;

    /// It can take long.
    explicit Device(Fill fill);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    bool isOpen() const { return id_ != 0; }

private:
    Fill fill_;
    quint32 id_ = 0;
};

struct Samples {
    std::vector<qint16> stereo;
    int framesASecond;
};

/// A device must be open.
std::optional<Samples> decodeWav(std::string_view bytes);

}  // namespace loopgraph::sdl
