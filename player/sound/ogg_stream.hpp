#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

struct OggVorbis_File;

namespace loopgraph {

/// Decodes an Ogg Vorbis file bit by bit, to stereo.
class OggStream {
public:
    /// The bytes must outlive it.
    explicit OggStream(std::string_view bytes);
    ~OggStream();

    /// Of what was read last, as the links of a chained file can differ. 0 if the file cannot be decoded.
    long framesASecond() const;

    /// Left and right by turns, valid until the next call. Empty at the end.
    std::span<const std::int16_t> read();
    void rewind();

private:
    std::unique_ptr<OggVorbis_File> file_;
    std::vector<std::int16_t> stereo_;
};

}  // namespace loopgraph
