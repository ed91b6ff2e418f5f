#include "core/world/assets.hpp"

#include <array>
#include <limits>
#include <optional>
#include <stdexcept>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

struct Size {
    std::size_t width = 0;
    std::size_t height = 0;
};

/// Bytes past the end count as none.
std::string_view part(std::string_view bytes, std::size_t at, std::size_t count) {
    return bytes.substr(std::min(at, bytes.size()), count);
}

std::size_t bigEndian(std::string_view bytes) {
    std::size_t number = 0;
    for (const char byte : bytes) number = number << 8U | static_cast<std::uint8_t>(byte);
    return number;
}

std::size_t littleEndian(std::string_view bytes) {
    return bigEndian(std::string(bytes.rbegin(), bytes.rend()));
}

std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
            std::uint32_t bits = byte;
            for (int bit = 0; bit < 8; ++bit) bits = (bits >> 1U) ^ (bits % 2 * 0xEDB88320U);
            remainders[byte] = bits;
        }
        return remainders;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) crc = table[static_cast<std::uint8_t>(crc ^ byte)] ^ (crc >> 8U);
    return ~crc;
}

/// Nothing unless its chunks lead from the header to the end, and its pixels are as they were written.
std::optional<Size> sizeOfPng(std::string_view bytes) {
    if (!bytes.starts_with("\x89PNG\r\n\x1A\n") || part(bytes, 12, 4) != "IHDR") return std::nullopt;
    bool hasPixels = false;
    for (std::size_t at = 8; at + 12 <= bytes.size(); at += 12 + bigEndian(part(bytes, at, 4))) {
        const std::string_view chunk = part(bytes, at + 4, 4 + bigEndian(part(bytes, at, 4)));
        if (chunk.starts_with("IDAT")) {
            if (crc32(chunk) != bigEndian(part(bytes, at + 4 + chunk.size(), 4))) return std::nullopt;
            hasPixels = true;
        }
        if (hasPixels && chunk == "IEND")
            return Size{bigEndian(part(bytes, 16, 4)), bigEndian(part(bytes, 20, 4))};
    }
    return std::nullopt;
}

std::optional<Size> sizeOfJpeg(std::string_view bytes) {
    if (!bytes.starts_with("\xFF\xD8")) return std::nullopt;
    for (std::size_t at = 2; part(bytes, at, 1) == "\xFF";) {
        const std::size_t marker = bigEndian(part(bytes, at + 1, 1));
        const bool startsFrame = marker >= 0xC0 && marker <= 0xC2;
        if (startsFrame && bytes.find("\xFF\xD9", at) != std::string_view::npos)
            return Size{bigEndian(part(bytes, at + 7, 2)), bigEndian(part(bytes, at + 5, 2))};
        at += marker == 0xFF ? 1 : 2 + bigEndian(part(bytes, at + 2, 2));
    }
    return std::nullopt;
}

bool isWav(std::string_view bytes) {
    if (!bytes.starts_with("RIFF") || part(bytes, 8, 4) != "WAVE") return false;
    bool hasFormat = false;
    for (std::size_t at = 12; at + 8 <= bytes.size();) {
        const std::size_t size = littleEndian(part(bytes, at + 4, 4));
        // A program that wrote to a pipe could not go back to fill the size in.
        const bool isWhole = at + 8 + size <= bytes.size() || size >= 0x7FFF0000U;
        if (part(bytes, at, 4) == "data") return hasFormat && isWhole;
        if (part(bytes, at, 4) == "fmt ")
            hasFormat =
                littleEndian(part(bytes, at + 10, 2)) > 0 && littleEndian(part(bytes, at + 12, 4)) > 0;
        at += 8 + size + size % 2;
    }
    return false;
}

/// Its pages must lead to the one that ends the stream.
bool isVorbis(std::string_view bytes) {
    if (part(bytes, 28, 7) != "\x01vorbis") return false;
    for (std::size_t at = 0; part(bytes, at, 4) == "OggS";) {
        const bool isLast = (bigEndian(part(bytes, at + 5, 1)) & 4U) != 0;
        const std::string_view segments = part(bytes, at + 27, bigEndian(part(bytes, at + 26, 1)));
        at += 27 + segments.size();
        for (const char size : segments) at += static_cast<std::uint8_t>(size);
        if (isLast) return at <= bytes.size();
    }
    return false;
}

template <class... Words>
[[noreturn]] void refuse(std::string_view path, const Words&... words) {
    throw std::runtime_error(concat("The file `", path, "` ", words...));
}

Image measureImage(std::string_view path, std::string_view bytes) {
    std::optional<Size> size = sizeOfPng(bytes);
    if (!size) size = sizeOfJpeg(bytes);
    if (!size || size->width == 0 || size->height == 0)
        refuse(path, "is damaged, or is no PNG or JPEG image.");
    if (std::max(size->width, size->height) > Assets::longestImageSide ||
        size->width * size->height > Assets::mostImagePixels) {
        refuse(path, "is ", size->width, " by ", size->height, " pixels, but an image can have at most ",
               Assets::longestImageSide, " a side, and ", Assets::mostImagePixels, " in all.");
    }
    return {0, static_cast<std::uint16_t>(size->width), static_cast<std::uint16_t>(size->height)};
}

}  // namespace

std::uint16_t Assets::idFor(std::string_view path, Kind kind) {
    const auto known = paths_.find(path);
    if (known && entries_[*known].kind == kind) return static_cast<std::uint16_t>(*known + 1);
    if (entries_.size() == std::numeric_limits<std::uint16_t>::max())
        refuse(path, "is one too many: a game can use ", entries_.size(), " images and sounds.");

    const std::string bytes = files_->read(path, mostFileBytes);
    Entry entry{kind};
    if (kind == Kind::Image) entry.image = measureImage(path, bytes);
    if (kind == Kind::Sound && !isWav(bytes) && !isVorbis(bytes))
        refuse(path, "is damaged, or is no WAV or Ogg Vorbis sound.");
    if (known) refuse(path, "has changed while the game was running.");
    entry.image.id = static_cast<std::uint16_t>(paths_.add(path) + 1);
    return entries_.emplace_back(entry).image.id;
}

AssetUse::~AssetUse() {
    for (std::size_t i = 0; i < held_.size(); ++i) {
        if (held_[i]) --assets_.entries_[i].users;
    }
}

Image AssetUse::image(std::string_view path) {
    const std::uint16_t id = hold(assets_.idFor(path, Assets::Kind::Image));
    return assets_.entries_[id - 1U].image;
}

Sound AssetUse::sound(std::string_view path) {
    return {hold(assets_.idFor(path, Assets::Kind::Sound))};
}

std::uint16_t AssetUse::hold(std::uint16_t id) {
    if (held_.size() < id) held_.resize(id);
    if (!held_[id - 1U]) ++assets_.entries_[id - 1U].users;
    held_[id - 1U] = true;
    return id;
}

}  // namespace loopgraph
