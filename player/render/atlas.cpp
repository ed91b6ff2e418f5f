#include "player/render/atlas.hpp"

#include <algorithm>
#include <utility>

#include <QImage>
#include <QOpenGLFunctions>

namespace loopgraph {
namespace {

constexpr int pageSide = 1024;
/// A small game never needs more, and saves three quarters of the memory.
constexpr int firstPageSide = 512;

}  // namespace

Texture::Texture(QOpenGLFunctions& gl, QSize size) : gl_(gl), size_(size) {
    gl.glGenTextures(1, &name_);
    bind();
    // Nearest keeps pixel art crisp, and text is made at the size at which it is shown.
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl.glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl.glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    gl.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width(), size.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                    nullptr);
}

Texture::~Texture() {
    gl_.glDeleteTextures(1, &name_);
}

void Texture::fill(QPoint corner, const QImage& image) {
    const QImage pixels = image.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    bind();
    gl_.glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x(), corner.y(), pixels.width(), pixels.height(), GL_RGBA,
                        GL_UNSIGNED_BYTE, pixels.constBits());
}

void Texture::bind() const {
    gl_.glBindTexture(GL_TEXTURE_2D, name_);
}

Atlas::Atlas(QOpenGLFunctions& gl) : gl_(gl) {
    gl.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longestSide_);
    openPage(firstPageSide);
}

AtlasRegion Atlas::add(const QImage& image) {
    if (image.width() > pageSide || image.height() > pageSide / 2) {
        AtlasRegion own{makeTexture(image.size()), image.rect()};
        own.texture->fill({}, image);
        return own;
    }
    const int side = white_.texture->size().width();
    if (next_.x() + image.width() > side) next_ = {0, next_.y() + std::exchange(shelfHeight_, 0)};
    if (image.width() > side || next_.y() + image.height() > side) {
        openPage(pageSide);
        return add(image);
    }
    return place(image);
}

std::shared_ptr<Texture> Atlas::makeTexture(QSize size) {
    auto texture = std::make_shared<Texture>(gl_, size);
    textures_.push_back(texture);
    return texture;
}

std::size_t Atlas::bytes() {
    std::erase_if(textures_, [](const std::weak_ptr<Texture>& texture) { return texture.expired(); });
    std::size_t total = 0;
    for (const std::weak_ptr<Texture>& texture : textures_) {
        const QSize size = texture.lock()->size();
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
    AtlasRegion region{white_.texture, {next_, image.size()}};
    region.texture->fill(next_, image);
    next_.rx() += image.width();
    shelfHeight_ = std::max(shelfHeight_, image.height());
    return region;
}

}  // namespace loopgraph
