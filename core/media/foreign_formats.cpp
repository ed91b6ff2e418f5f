#include "core/media/foreign_formats.hpp"

#include <array>
#include <stdexcept>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

struct FormatSignature {
    std::size_t offset;
    std::string_view mark;
    std::string_view name;
};

constexpr auto foreignFormats = std::to_array<FormatSignature>({
    {8, "WEBP", "a WebP image"},        {0, "GIF8", "a GIF image"},
    {0, "BM", "a BMP image"},           {0, "II*", "a TIFF image"},
    {0, {"MM\0*", 4}, "a TIFF image"},  {4, "ftypavif", "an AVIF image"},
    {4, "ftypheic", "a HEIC image"},    {0, "8BPS", "a Photoshop document"},
    {0, "gimp xcf", "a GIMP document"}, {4, "\xE0\xA5", "an Aseprite document"},
    {0, "<svg", "an SVG image"},        {0, "<?xml", "an SVG image or other XML"},
    {0, "ID3", "an MP3 sound"},         {0, "\xFF\xFB", "an MP3 sound"},
    {0, "\xFF\xF3", "an MP3 sound"},    {28, "OpusHead", "an Opus sound"},
    {0, "fLaC", "a FLAC sound"},        {29, "FLAC", "a FLAC sound"},
    {8, "AIF", "an AIFF sound"},        {4, "ftyp", "an M4A or MP4 file"},
    {0, "MThd", "a MIDI file"},         {0, "wOFF", "a WOFF web font"},
    {0, "wOF2", "a WOFF2 web font"},    {0, "PK\3\4", "a ZIP archive"},
});

}  // namespace

void refuseForeignFormat(std::string_view bytes, std::string_view advice) {
    if (bytes.starts_with("version https://git-lfs"))
        throw std::runtime_error("is only a Git LFS pointer. Run `git lfs pull` to get the file.");
    for (const auto& [offset, mark, name] : foreignFormats) {
        if (bytes.size() > offset && bytes.substr(offset).starts_with(mark))
            throw std::runtime_error(concat("is ", name, ". ", advice));
    }
}

}  // namespace loopgraph
