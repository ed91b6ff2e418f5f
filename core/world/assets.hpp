#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/media/font_file.hpp"
#include "core/media/image_decoder.hpp"
#include "core/model/files.hpp"
#include "core/model/text_index.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph {

/// The images, sounds and fonts that a run has named. A file is accepted if its decoder can read it.
class Assets {
public:
    static constexpr std::size_t maxFileBytes = std::size_t{64} << 20U;

    explicit Assets(std::shared_ptr<const Files> files) : files_(std::move(files)) {}

    /// PNG or JPEG; WAV or Ogg Vorbis. A missing, damaged or huge file throws, with a message that names it.
    Image image(std::string_view path) { return load(path, true); }
    /// Pixels of that colour are transparent. It is another image than the plain one, with the same path.
    Image image(std::string_view path, const std::optional<Color>& transparent);
    /// Likewise, but it goes by Files::inspect(), and so decodes nothing yet.
    Image inspectedImage(std::string_view path);
    Sound sound(std::string_view path) { return {load(path, false).id}; }
    /// TTF or OTF. It lives as long as this.
    const Font* font(std::string_view path);
    /// Throws likewise. It reads all of the file, where sound() reads only the start of a long one.
    static void checkSound(const Files& files, std::string_view path);

    const Files& files() const { return *files_; }
    const std::shared_ptr<const Files>& sharedFiles() const { return files_; }
    /// Empty for 0. Valid until another file is named.
    std::string_view path(std::uint16_t id) const {
        return id == 0 ? "" : paths_[id - 1U].substr(0, paths_[id - 1U].find('\0'));
    }
    std::optional<Color> transparentColor(std::uint16_t id) const;
    const Image& imageWithId(std::uint16_t id) const { return entries_[id - 1U]; }
    /// The pixels of an image, for a renderer to keep. Throws, naming the file, if that has changed or gone.
    Bitmap bitmap(std::uint16_t id) const;

private:
    Image load(std::string_view path, bool isImage);
    std::uint16_t nextId(std::string_view path) const;
    Image measure(std::string_view path, std::string_view bytes, std::uint16_t id);

    std::shared_ptr<const Files> files_;
    TextIndex paths_;             // A transparent colour follows its path, after a zero.
    std::vector<Image> entries_;  // A sound has an id, and no size.
    std::map<std::string, std::shared_ptr<const FontFile>, std::less<>> fonts_;
    /// An image is often drawn as soon as it is named, and is then decoded only once.
    mutable std::pair<std::uint16_t, Bitmap> lastDecoded_;
};

/// Any thread may call it. Throws, with a message that names the file.
Bitmap readBitmap(const Files& files, std::string_view path);

}  // namespace loopgraph
