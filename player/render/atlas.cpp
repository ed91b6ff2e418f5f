#include "player/render/atlas.hpp"

#include <algorithm>
#include <utility>

namespace loopgraph {
namespace {

constexpr int pageSide = 1024;
/// A small game never needs more, and saves three quarters of the memory.
constexpr int firstPageSide = 512;

AtlasRegion upload(const std::shared_ptr<QOpenGLTexture>& texture, QPoint corner, const QImage& image) {
    const QImage pixels = image.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    texture->setData(corner.x(), corner.y(), 0, pixels.width(), pixels.height(), 1, QOpenGLTexture::RGBA,
                     QOpenGLTexture::UInt8, pixels.constBits());
    return {texture, {corner, image.size()}};
}

}  // namespace

Atlas::Atlas() {
    openPage(firstPageSide);
}

AtlasRegion Atlas::add(const QImage& image) {
    if (image.width() > pageSide || image.height() > pageSide / 2)
        return upload(makeTexture(image.size()), {}, image);
    const int side = white_.texture->width();
    if (next_.x() + image.width() > side) next_ = {0, next_.y() + std::exchange(shelfHeight_, 0)};
    if (image.width() > side || next_.y() + image.height() > side) {
        openPage(pageSide);
        return add(image);
    }
    return place(image);
}

AtlasRegion Atlas::addSmooth(const QImage& image, const std::shared_ptr<QOpenGLTexture>& spare) {
    AtlasRegion region = upload(spare ? spare : makeTexture(image.size()), {}, image);
    region.texture->setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    return region;
}

std::shared_ptr<QOpenGLTexture> Atlas::makeTexture(QSize size) {
    auto texture = std::make_shared<QOpenGLTexture>(QOpenGLTexture::Target2D);
    texture->setFormat(QOpenGLTexture::RGBAFormat);
    texture->setSize(size.width(), size.height());
    texture->allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8);
    // Nearest keeps pixel art crisp, and text is made at the size at which it is shown.
    texture->setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    texture->setWrapMode(QOpenGLTexture::ClampToEdge);
    textures_.push_back(texture);
    return texture;
}

std::size_t Atlas::bytes() {
    std::erase_if(textures_, [](const std::weak_ptr<QOpenGLTexture>& texture) { return texture.expired(); });
    std::size_t total = 0;
    for (const std::weak_ptr<QOpenGLTexture>& texture : textures_) {
        const QSize size = sizeOf(*texture.lock());
        total += static_cast<std::size_t>(size.width()) * static_cast<std::size_t>(size.height()) * 4;
    }
    return total;
}

void Atlas::openPage(int side) {
    next_ = {};
    shelfHeight_ = 0;
    white_.texture = makeTexture({side, side});
    QImage pixel(1, 1, QImage::Format_RGB32);
    pixel.fill(Qt::white);
    white_ = place(pixel);
}

AtlasRegion Atlas::place(const QImage& image) {
    AtlasRegion region = upload(white_.texture, next_, image);
    next_.rx() += image.width();
    shelfHeight_ = std::max(shelfHeight_, image.height());
    return region;
}

}  // namespace loopgraph
