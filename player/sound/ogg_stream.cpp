#include "player/sound/ogg_stream.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

namespace loopgraph {
namespace {

constexpr int mostFramesAtOnce = 512;

/// For each channel in the order of Vorbis, where it is heard: left, right, on both sides or not at all.
std::string_view sidesOf(int channels) {
    constexpr auto layouts =
        std::to_array<std::string_view>({"B", "LR", "LBR", "LRLR", "LBRLR", "LBRLR-", "LBRLRB-", "LBRLRLR-"});
    return channels <= std::ssize(layouts) ? layouts[channels - 1] : "LR";
}

std::int16_t sampleOf(float level) {
    return std::isnan(level) ? std::int16_t{}
                             : static_cast<std::int16_t>(std::clamp(level, -1.0F, 1.0F) * 32767);
}

}  // namespace

OggStream::OggStream(std::string_view bytes) : file_(std::make_unique<OggVorbis_File>()) {
    stereo_.reserve(2 * std::size_t{mostFramesAtOnce});
    std::FILE* stream = fmemopen(const_cast<char*>(bytes.data()), bytes.size(), "r");
    // The stream is the library's to close only if this succeeds.
    if (stream && ov_open(stream, file_.get(), nullptr, 0) == 0) return;
    if (stream) std::fclose(stream);
    file_.reset();
}

OggStream::~OggStream() {
    if (file_) ov_clear(file_.get());
}

long OggStream::framesASecond() const {
    return file_ ? ov_info(file_.get(), -1)->rate : 0;
}

std::span<const std::int16_t> OggStream::read() {
    float** channels = nullptr;
    long frames = OV_HOLE;  // A damaged page, after which the sound goes on.
    while (file_ && frames == OV_HOLE)
        frames = ov_read_float(file_.get(), &channels, mostFramesAtOnce, nullptr);
    if (frames <= 0) return {};

    const std::string_view sides = sidesOf(ov_info(file_.get(), -1)->channels);
    stereo_.clear();
    for (long frame = 0; frame < frames; ++frame) {
        for (const char side : {'L', 'R'}) {
            float sum = 0;
            float count = 0;
            for (std::size_t channel = 0; channel < sides.size(); ++channel) {
                if (sides[channel] == side || sides[channel] == 'B') sum += channels[channel][frame], ++count;
            }
            stereo_.push_back(sampleOf(sum / count));
        }
    }
    return stereo_;
}

void OggStream::rewind() {
    if (file_) ov_raw_seek(file_.get(), 0);
}

}  // namespace loopgraph
