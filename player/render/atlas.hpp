#pragma once

#include <memory>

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

/// A picture's place in a texture, which is freed with the last patch on it.
struct Patch {
    std::shared_ptr<Texture> texture;
    QRect pixels;
};

/// Packs small pictures into shared pages, so that one call can draw them all.
class Atlas {
public:
    explicit Atlas(QOpenGLFunctions& gl);

    int longestSide() const { return longestSide_; }
    Patch add(const QImage& image);
    /// For plain shapes, on the page that new pictures go to.
    const Patch& whitePixel() const { return white_; }

private:
    void openPage(int side);
    Patch place(const QImage& image);

    QOpenGLFunctions& gl_;
    int longestSide_ = 0;
    Patch white_;
    QPoint next_;  // Pictures stand side by side, on shelves from the top down.
    int shelfHeight_ = 0;
};

}  // namespace loopgraph
