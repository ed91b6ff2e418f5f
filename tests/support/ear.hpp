#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

#include <QFile>
#include <QTest>

#include "player/sound/audio_device.hpp"
#include "tests/support/scratch_folder.hpp"

namespace loopgraph::test {

/// A stereo WAV file at the device's rate, so that it is played sample for sample. `sampleAt(part)` gives the
/// left and the right value, at that part of its length from 0 to 1.
template <class SampleAt>
std::string wavOf(double seconds, SampleAt sampleAt) {
    const auto count = static_cast<std::uint32_t>(seconds * AudioDevice::sampleRate);
    std::string bytes;
    const auto add = [&](auto... values) {
        (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    };
    bytes += "RIFF";
    add(36 + 8 * count);
    bytes += "WAVEfmt ";
    add(16, std::int16_t{3}, std::int16_t{2}, AudioDevice::sampleRate, 8 * AudioDevice::sampleRate,
        std::int16_t{8}, std::int16_t{32});
    bytes += "data";
    add(8 * count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto [left, right] = sampleAt(static_cast<double>(i) / count);
        add(static_cast<float>(left), static_cast<float>(right));
    }
    return bytes;
}

inline std::string steadyWav(double seconds, double left, double right) {
    return wavOf(seconds, [=](double /*part*/) { return std::pair(left, right); });
}

/// What SDL's driver `disk` is given to play.
class Ear {
public:
    Ear() {
        qputenv("SDL_AUDIODRIVER", "disk");
        qputenv("SDL_DISKAUDIOFILE", folder_.path("heard").c_str());
    }

    bool wasOpened() const { return !folder_.listing().empty(); }

    /// All so far, left and right by turns.
    std::vector<float> recording() const {
        QFile file(QString::fromStdString(folder_.path("heard")));
        const QByteArray bytes = file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
        std::vector<float> samples(static_cast<std::size_t>(bytes.size()) / 8 * 2);
        if (!samples.empty()) std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
        return samples;
    }

    /// Waits until `holds(left, right)` for the peaks of the last twentieth of a second.
    template <class Test>
    [[nodiscard]] bool waitFor(Test holds) const {
        constexpr std::size_t count = std::size_t{AudioDevice::sampleRate} / 20 * 2;
        return QTest::qWaitFor(
            [&] {
                const std::vector<float> samples = recording();
                if (samples.size() < count) return false;
                std::array<float, 2> peak{};
                for (std::size_t i = samples.size() - count; i < samples.size(); ++i)
                    peak[i % 2] = std::max(peak[i % 2], std::abs(samples[i]));
                return holds(peak[0], peak[1]);
            },
            30'000);
    }

    /// Waits until there is sound on just those sides.
    [[nodiscard]] bool hears(bool left, bool right) const {
        return waitFor(
            [=](float onLeft, float onRight) { return (onLeft > 0) == left && (onRight > 0) == right; });
    }

    [[nodiscard]] bool hearsLevels(double left, double right) const {
        return waitFor(
            [=](float onLeft, float onRight) { return std::hypot(onLeft - left, onRight - right) < 0.001; });
    }

private:
    ScratchFolder folder_;
};

}  // namespace loopgraph::test
