#include "editor/tools/pack/web_media.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include <hb-subset.h>

#include "core/format/source.hpp"
#include "core/media/font_file.hpp"
#include "core/media/image_decoder.hpp"
#include "core/media/sound_decoder.hpp"
#include "core/media/text_metrics.hpp"
#include "core/model/text.hpp"
#include "editor/tools/pack/compression.hpp"

namespace loopgraph::pack {
namespace {

std::string plainWav(SoundDecoder& decoder) {
    std::vector<std::int16_t> samples;
    for (auto block = decoder.read(); !block.empty(); block = decoder.read()) {
        for (const float sample : block)
            samples.push_back(
                static_cast<std::int16_t>(std::clamp(std::lround(sample * 32768), -32768L, 32767L)));
    }
    std::size_t channels = 1;
    for (std::size_t at = 0; at < samples.size(); at += 2)
        channels = samples[at] == samples[at + 1] ? channels : 2;
    std::string data;
    for (std::size_t at = 0; at < samples.size(); at += 3 - channels) data += littleEndian(samples[at], 2);
    const auto rate = static_cast<std::size_t>(decoder.sampleRate());
    constexpr int pcm = 1;
    return concat("RIFF", littleEndian(36 + data.size(), 4), "WAVEfmt ", littleEndian(16, 4),
                  littleEndian(pcm, 2), littleEndian(channels, 2), littleEndian(rate, 4),
                  littleEndian(rate * channels * 2, 4), littleEndian(channels * 2, 2), littleEndian(16, 2),
                  "data", littleEndian(data.size(), 4), data);
}

template <class Decode>
bool isDecodedBy(const Decode& decode) try {
    decode();
    return true;
} catch (const std::runtime_error&) {
    return false;
}

}  // namespace

WebFile webFileOf(std::string bytes) {
    if (Image size; isDecodedBy([&] { size = measureImage(bytes); }))
        return {std::move(bytes), "image", size.width, size.height};
    if (isDecodedBy([&] { const FontFile font("", bytes); })) return {std::move(bytes), "font"};
    std::unique_ptr<SoundDecoder> sound;
    if (!isDecodedBy([&] { sound = SoundDecoder::open(bytes); })) return {std::move(bytes)};
    return {bytes.starts_with("OggS") ? bytes : plainWav(*sound), "sound"};
}

std::string fontSubset(std::string_view font, std::string_view text) {
    const std::shared_ptr<hb_subset_input_t> input(hb_subset_input_create_or_fail(), hb_subset_input_destroy);
    hb_set_t* letters = hb_subset_input_unicode_set(input.get());
    hb_set_add_range(letters, U' ', U'ÿ');
    // The player's own marks are among these.
    for (const char32_t letter : std::u32string_view(U"Œœ–—‘’‚“”„•…‹›€←↑→↓")) hb_set_add(letters, letter);
    for (std::size_t at = 0; at < text.size();) hb_set_add(letters, takeCodePoint(text, at));
    hb_subset_input_set_flags(input.get(), HB_SUBSET_FLAGS_NO_HINTING);

    const std::shared_ptr<hb_blob_t> whole(hb_blob_create(font.data(), static_cast<unsigned>(font.size()),
                                                          HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                                           hb_blob_destroy);
    const std::shared_ptr<hb_face_t> face(hb_face_create(whole.get(), 0), hb_face_destroy);
    const std::shared_ptr<hb_face_t> subset(hb_subset_or_fail(face.get(), input.get()), hb_face_destroy);
    if (!subset) throw FileError("A font of the web runtime is damaged.");
    const std::shared_ptr<hb_blob_t> part(hb_face_reference_blob(subset.get()), hb_blob_destroy);
    return {hb_blob_get_data(part.get(), nullptr), hb_blob_get_length(part.get())};
}

}  // namespace loopgraph::pack
