#include "core/media/sound_decoder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include <sndfile.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include "core/media/foreign_formats.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr int framesPerRead = 512;
constexpr long maxSampleRate = 768'000;

/// For one to eight channels, where each is heard: on the Left, on the Right, on Both sides or not at all.
using ChannelLayouts = std::array<std::string_view, 8>;
constexpr ChannelLayouts wavLayouts{"B", "LR", "LRB", "LRLR", "LRBLR", "LRB-LR", "LRB-BLR", "LRB-LRLR"};
constexpr ChannelLayouts vorbisLayouts{"B", "LR", "LBR", "LRLR", "LBRLR", "LBRLR-", "LBRLRB-", "LBRLRLR-"};

[[noreturn]] void failAsNoSound(std::string_view bytes) {
    refuseForeignFormat(bytes, "Save it as Ogg Vorbis or WAV.");
    throw std::runtime_error(notASound);
}

/// The libraries would play what is there, and say nothing.
[[noreturn]] void failAsCutShort() {
    throw std::runtime_error("is damaged: its end is missing.");
}

/// Whether the bytes end inside a page. A live stream's last page has no mark, so that is not asked for.
bool endsInOggPage(std::string_view bytes) {
    constexpr std::size_t headerBytes = 27;
    while (bytes.starts_with("OggS")) {
        if (bytes.size() < headerBytes) return true;
        const std::size_t segments = static_cast<std::uint8_t>(bytes[headerBytes - 1]);
        std::size_t size = headerBytes + segments;
        for (const char length : bytes.substr(headerBytes, segments))
            size += static_cast<std::uint8_t>(length);
        if (size > bytes.size()) return true;
        bytes.remove_prefix(size);
    }
    return false;
}

/// Lets the libraries read memory as they would a file.
struct MemoryStream {
    std::string_view bytes;
    std::int64_t position = 0;

    static MemoryStream& of(void* self) { return *static_cast<MemoryStream*>(self); }

    std::size_t read(void* to, std::size_t count) {
        if (position >= std::ssize(bytes)) return 0;
        count = bytes.copy(static_cast<char*>(to), count, position);
        position += std::int64_t(count);
        return count;
    }

    std::int64_t seek(std::int64_t offset, int whence) {
        const std::int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position : std::ssize(bytes);
        return position = from + std::clamp(offset, -from, std::ssize(bytes) - from);
    }
};

template <class SampleAt>
std::span<const float> mixDown(long frames, int channels, const ChannelLayouts& layouts,
                               std::span<float> stereo, SampleAt sampleAt) {
    const std::string_view sides = channels <= std::ssize(layouts) ? layouts[channels - 1] : "LR";
    stereo = stereo.first(2 * frames);
    for (std::size_t at = 0; at < stereo.size(); ++at) {
        float sum = 0;
        float count = 0;
        for (std::size_t channel = 0; channel < sides.size(); ++channel) {
            if (sides[channel] == "LR"[at % 2] || sides[channel] == 'B')
                sum += sampleAt(at / 2, channel), ++count;
        }
        stereo[at] = std::isnan(sum) ? 0 : std::clamp(sum / count, -1.0F, 1.0F);
    }
    return stereo;
}

class WavDecoder final : public SoundDecoder {
public:
    explicit WavDecoder(std::string_view bytes) : stream_{bytes} {
        rewind();
        if (!file_) failAsNoSound(bytes);
        // A program that writes to a pipe cannot know the length, and states a huge one.
        constexpr unsigned unknownLength = 0x7FFF0000;
        SF_CHUNK_INFO data{.id = "data", .id_size = 4};
        if (const SF_CHUNK_ITERATOR* chunk = sf_get_chunk_iterator(file_.get(), &data))
            sf_get_chunk_size(chunk, &data);
        const std::string_view rest = bytes.substr(std::min(bytes.find("data") + 8, bytes.size()));
        if (data.datalen < unknownLength && data.datalen > rest.size()) failAsCutShort();
        // A recorder that is cut off leaves the length at 0, and the file would play as silence.
        if (info_.frames == 0 && !rest.empty() && !rest.starts_with("LIST"))
            throw std::runtime_error(
                "is damaged: its header gives it no length. Save it again from a sound editor.");
        samples_.resize(std::size_t{framesPerRead} * info_.channels);
    }

    long sampleRate() override { return info_.samplerate; }

    /// libsndfile cannot seek in some encodings, so those are reopened.
    void rewind() override {
        if (file_ && sf_seek(file_.get(), 0, SEEK_SET) == 0) return;
        SF_VIRTUAL_IO io{
            .get_filelen = [](void* self) -> sf_count_t { return std::ssize(MemoryStream::of(self).bytes); },
            .seek = [](sf_count_t offset, int whence,
                       void* self) { return MemoryStream::of(self).seek(offset, whence); },
            .read = [](void* to, sf_count_t count,
                       void* self) { return sf_count_t(MemoryStream::of(self).read(to, count)); },
            .tell = [](void* self) { return MemoryStream::of(self).position; }};
        file_.reset();
        stream_.position = 0;
        info_ = {};
        file_.reset(sf_open_virtual(&io, SFM_READ, &info_, &stream_));
    }

    std::span<const float> read() override {
        return mixDown(sf_readf_float(file_.get(), samples_.data(), framesPerRead), info_.channels,
                       wavLayouts, stereo_, [&](std::size_t frame, std::size_t channel) {
                           return samples_[frame * info_.channels + channel];
                       });
    }

private:
    MemoryStream stream_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
    std::vector<float> samples_;
    std::array<float, 2 * framesPerRead> stereo_{};
};

/// libsndfile reads Vorbis too, but only as a file's first stream, and a cover picture comes before it.
class VorbisDecoder final : public SoundDecoder {
public:
    explicit VorbisDecoder(std::string_view bytes) : stream_{bytes} {
        if (endsInOggPage(bytes)) failAsCutShort();
        rewind();
        if (read().empty() && !file_.os.e_o_s) {
            ov_clear(&file_);
            failAsNoSound(bytes);
        }
        rewind();
    }
    ~VorbisDecoder() override { ov_clear(&file_); }

    long sampleRate() override { return ov_info(&file_, -1)->rate; }

    /// Reopens the stream: seeking in libvorbis drops a short sound that has a cover picture.
    void rewind() override {
        const ov_callbacks io{.read_func = [](void* to, std::size_t size, std::size_t count, void* self) {
            return MemoryStream::of(self).read(to, size * count) / size;
        }};
        ov_clear(&file_);
        stream_.position = 0;
        ov_open_callbacks(&stream_, &file_, nullptr, 0, io);
    }

    std::span<const float> read() override {
        float** samples = nullptr;
        long frames = OV_HOLE;  // A damaged page, after which the sound goes on.
        while (frames == OV_HOLE) frames = ov_read_float(&file_, &samples, framesPerRead, nullptr);
        if (frames <= 0 || sampleRate() > maxSampleRate) return {};
        return mixDown(frames, ov_info(&file_, -1)->channels, vorbisLayouts, stereo_,
                       [&](std::size_t frame, std::size_t channel) { return samples[channel][frame]; });
    }

private:
    MemoryStream stream_;
    OggVorbis_File file_{};
    std::array<float, 2 * framesPerRead> stereo_{};
};

}  // namespace

bool SoundDecoder::recognizes(std::string_view head) {
    return head.starts_with("OggS") || head.starts_with("RIFF") || head.starts_with("RF64");
}

std::unique_ptr<SoundDecoder> SoundDecoder::open(std::string_view bytes) {
    if (!recognizes(bytes)) failAsNoSound(bytes);
    std::unique_ptr<SoundDecoder> decoder;
    if (bytes.starts_with("OggS")) {
        decoder = std::make_unique<VorbisDecoder>(bytes);
    } else {
        decoder = std::make_unique<WavDecoder>(bytes);
    }
    if (decoder->sampleRate() > maxSampleRate) {
        throw std::runtime_error(concat("has ", decoder->sampleRate(),
                                        " samples a second, but a sound can have at most ", maxSampleRate,
                                        "."));
    }
    return decoder;
}

}  // namespace loopgraph
