#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace loopgraph {

/// A page refuses such a file in the same words, so that a script learns the same there.
inline constexpr const char* notASound =
    "is damaged, or is no WAV or Ogg Vorbis sound. Save it as Ogg Vorbis or WAV.";

/// Decodes a WAV or Ogg Vorbis file to stereo, a little at a time.
class SoundDecoder {
public:
    /// The bytes must outlive it. Throws a std::runtime_error whose message completes the sentence
    /// "The file NAME ...".
    static std::unique_ptr<SoundDecoder> open(std::string_view bytes);
    /// Whether a file's first bytes are those of a format that open() knows.
    static bool recognizes(std::string_view head);

    virtual ~SoundDecoder() = default;
    /// Of what was read last, as the links of a chained Ogg file can differ.
    virtual long sampleRate() = 0;
    /// Left and right by turns, from -1 to 1. Valid until the next call, and empty at the end.
    virtual std::span<const float> read() = 0;
    virtual void rewind() = 0;
};

}  // namespace loopgraph
