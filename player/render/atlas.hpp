#pragma once

#include <memory>
#include <vector>

#include <QRect>

class QImage;
class QOpenGLFunctions;

namespace loopgraph {

/// A texture of premultiplied pixels. Its context must be current when it is made, filled or destroyed.
class Texture {
public:
    Texture(QOpenGLFunctions& gl, QSize size);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture();

    void fill(QPoint corner, const QImage& image);
    void bind() const;
    QSize size() const { return size_; }

private:
    QOpenGLFunctions& gl_;
    QSize size_;
    unsigned name_ = 0;
};

/// A picture's place in a texture, which is freed with the last region on it.
struct AtlasRegion {
    std::shared_ptr<Texture> texture;
    QRect pixels;
};

/// Packs small pictures into shared pages, so that one call can draw them all.
class Atlas {
public:
    explicit Atlas(QOpenGLFunctions& gl);

    int longestSide() const { return longestSide_; }
    AtlasRegion add(const QImage& image);
    /// The memory of all its textures that are still in use.
    std::size_t bytes();
    /// For plain shapes, on the page that new pictures go to.
    const AtlasRegion& whitePixel() const { return white_; }

private:
    std::shared_ptr<Texture> makeTexture(QSize size);
    void openPage(int side);
    AtlasRegion place(const QImage& image);

    QOpenGLFunctions& gl_;
    std::vector<std::weak_ptr<Texture>> textures_;
    int longestSide_ = 0;
    AtlasRegion white_;
    QPoint next_;  // Pictures stand side by side, on shelves from the top down.
    int shelfHeight_ = 0;
};

}  // namespace loopgraph
