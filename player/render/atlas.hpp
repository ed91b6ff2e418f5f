#pragma once

#include <memory>
#include <vector>

#include <QImage>
#include <QOpenGLTexture>

namespace loopgraph {

inline QSize sizeOf(const QOpenGLTexture& texture) {
    return {texture.width(), texture.height()};
}

/// A picture's place in a texture, which is freed with the last region on it.
struct AtlasRegion {
    std::shared_ptr<QOpenGLTexture> texture;
    QRect pixels;
};

/// Packs small pictures into shared pages, so that one call can draw them all.
class Atlas {
public:
    Atlas();

    /// For premultiplied pixels.
    std::shared_ptr<QOpenGLTexture> makeTexture(QSize size);
    AtlasRegion add(const QImage& image);
    /// On a texture of its own, which is scaled smoothly. It overwrites `spare`, of the same size, unless
    /// that is null.
    AtlasRegion addSmooth(const QImage& image, const std::shared_ptr<QOpenGLTexture>& spare);
    /// The memory of all its textures that are still in use.
    std::size_t bytes();
    /// For plain shapes, on the page that new pictures go to.
    const AtlasRegion& whitePixel() const { return white_; }

private:
    void openPage(int side);
    AtlasRegion place(const QImage& image);

    std::vector<std::weak_ptr<QOpenGLTexture>> textures_;
    AtlasRegion white_;
    QPoint next_;  // Pictures stand side by side, on shelves from the top down.
    int shelfHeight_ = 0;
};

}  // namespace loopgraph
