#pragma once

#include <memory>
#include <string>

#include "loopgraph/drawing.hpp"

struct hb_font_t;

namespace loopgraph {

/// Reads a TTF or OTF file, and measures text by its metrics, with its kerning and ligatures.
class FontFile final : public Font {
public:
    static constexpr std::size_t maxBytes = std::size_t{32} << 20U;

    /// Throws a std::runtime_error whose message completes "The file …".
    FontFile(std::string path, std::string bytes);
    FontFile(const FontFile&) = delete;
    FontFile& operator=(const FontFile&) = delete;

    std::string_view path() const override { return path_; }
    std::string_view bytes() const override { return bytes_; }
    std::uint64_t hash() const override { return hash_; }
    double widthOf(std::string_view line) const override;

private:
    /// Of the part of the line from `begin` to `end`, which is in one script.
    double widthOfRun(std::string_view line, std::size_t begin, std::size_t end) const;

    std::string path_;
    std::string bytes_;
    std::uint64_t hash_;
    std::shared_ptr<hb_font_t> shaper_;  // It points into the bytes.
};

/// The face that a FontFile measures, as a file of its own with that ASCII family name.
std::string renamedFont(std::string_view bytes, std::string_view family);

}  // namespace loopgraph
