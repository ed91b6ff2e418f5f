#pragma once

#include <map>
#include <memory>
#include <span>

#include <QImage>

#include "core/world/assets.hpp"

namespace loopgraph {

/// Gives the pixels of a run's images, premultiplied. Those that are near are decoded ahead, on other
/// threads.
class ImageLoader {
public:
    /// The assets must outlive it.
    explicit ImageLoader(const Assets& assets) : assets_(assets) {}

    /// Starts on those that are new, in that order, and frees all others. See Frame::nearImages.
    void setNear(std::span<const std::uint16_t> ids);
    /// Waits for it, or decodes it now. Throws, naming the file, if that has changed or gone.
    QImage load(std::uint16_t id);

private:
    class Decoding;

    const Assets& assets_;
    std::map<std::uint16_t, std::shared_ptr<Decoding>> near_;
};

/// It takes over the bitmap's memory.
QImage premultipliedImage(Bitmap bitmap);

}  // namespace loopgraph
