#include "player/render/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <QImage>
#include <QOpenGLContext>

#include <malloc.h>

namespace loopgraph {
namespace {

Color premultiplied(Color color) {
    if (color.alpha == 255) return color;
    const auto scaled = [&](int part) { return static_cast<std::uint8_t>((part * color.alpha + 127) / 255); };
    return {scaled(color.red), scaled(color.green), scaled(color.blue), color.alpha};
}

/// A premultiplied colour without alpha hides nothing, so adding needs no change of OpenGL's state.
Color blended(Color color, Blend blend) {
    Color result = premultiplied(color);
    if (blend == Blend::Add) result.alpha = 0;
    return result;
}

QuadBatch::QuadVertex vertex(QPointF at, QPointF texel, Color color) {
    const auto narrow = [](qreal number) { return static_cast<float>(number); };
    return {narrow(at.x()), narrow(at.y()), narrow(texel.x()), narrow(texel.y()), color};
}

QuadBatch::Quad upright(QPointF from, QPointF to, const QRectF& source, Color color) {
    return {vertex(from, source.topLeft(), color), vertex({to.x(), from.y()}, source.topRight(), color),
            vertex(to, source.bottomRight(), color), vertex({from.x(), to.y()}, source.bottomLeft(), color)};
}

/// To the nearest real pixel. The nudge sends two edges that differ by rounding alone the same way, so
/// that no seam opens between tiles.
qreal snapped(float position) {
    return std::floor(position + 0.5093F);
}

QPointF unitVector(QPointF vector) {
    return vector / std::max(std::hypot(vector.x(), vector.y()), 1e-9);
}

}  // namespace

Renderer::Renderer(LoadImage loadImage)
    : loadImage_(std::move(loadImage)), gl_(QOpenGLContext::currentContext()), batch_(gl_), texts_(atlas_) {}

void Renderer::draw(const Frame& frame, const Viewport& viewport) {
    pixels_ = viewport.glPixels();
    screen_ = viewport.screen();
    zoomX_ = static_cast<float>(pixels_.width()) / static_cast<float>(screen_.width());
    zoomY_ = static_cast<float>(pixels_.height()) / static_cast<float>(screen_.height());
    ++frameNumber_;
    for (const std::uint16_t id : frame.images) {
        if (images_.size() <= id) images_.resize(id + 1U);
        images_[id].lastFrame = frameNumber_;
    }
    const QRect whole({}, pixels_.size());
    gl_.glViewport(pixels_.x(), pixels_.y(), pixels_.width(), pixels_.height());
    gl_.glEnable(GL_SCISSOR_TEST);
    batch_.begin(whole.size());
    clip(whole);

    if (frame.fadeOpacity == 0) {
        fadingOut_.reset();
        drawList(frame.drawing);
    } else {
        if (!fadingOut_ || sizeOf(*fadingOut_) != whole.size()) fadingOut_ = atlas_.makeTexture(whole.size());
        drawList(frame.fadingOut);
        batch_.flush();
        fadingOut_->bind();
        gl_.glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, pixels_.x(), pixels_.y(), whole.width(),
                                whole.height());
        clear({});
        drawList(frame.drawing);
        const Color tint{255, 255, 255, static_cast<std::uint8_t>(std::lround(frame.fadeOpacity * 255))};
        batch_.add(fadingOut_,
                   upright(QPoint(0, whole.height()), QPoint(whole.width(), 0), whole, premultiplied(tint)));
    }
    batch_.end();
    gl_.glDisable(GL_SCISSOR_TEST);
    texts_.forgetUnused();
    freeOldImages();
}

void Renderer::freeOldImages() {
    std::erase_if(smoothImages_, [&](const auto& entry) { return entry.second.lastFrame != frameNumber_; });
    const auto lastUse = [&](const LoadedImage& image) {
        return image.region.texture ? image.lastFrame : frameNumber_;
    };
    while (atlas_.bytes() > textureBudget) {
        const auto oldest = std::ranges::min_element(images_, {}, lastUse);
        if (oldest == images_.end() || lastUse(*oldest) == frameNumber_) break;
        *oldest = {};
        // A software driver keeps textures on the heap, where glibc seldom reuses the holes that they leave.
        malloc_trim(0);
    }
}

/// Of a smooth image that has left the screen. Backdrops mostly have one size, and new memory for one costs
/// more than filling it.
std::shared_ptr<QOpenGLTexture> Renderer::takeSpareTexture(QSize size) {
    for (auto& [key, image] : smoothImages_) {
        if (images_[key.first].lastFrame != frameNumber_ && !image.isBroken &&
            image.region.pixels.size() == size)
            return std::exchange(image.region, {}).texture;
    }
    return nullptr;
}

Renderer::LoadedImage Renderer::load(std::uint16_t id, std::optional<int> halvings) {
    int maxSide = 0;
    gl_.glGetIntegerv(GL_MAX_TEXTURE_SIZE, &maxSide);
    const QImage image = loadImage_(id, maxSide << halvings.value_or(0));
    if (!image.isNull() && halvings) {
        const QSize size = (image.size() / (1 << *halvings)).expandedTo({1, 1});
        return {atlas_.addSmooth(image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation),
                                 takeSpareTexture(size))};
    }
    if (!image.isNull()) return {atlas_.add(image)};
    QImage standIn(1, 1, QImage::Format_RGB32);
    standIn.fill(Qt::magenta);
    return {atlas_.add(standIn), true};
}

void Renderer::drawList(const DrawList& list) {
    const auto fillsScreen = [&](const DrawList::Item& item) {
        return item.kind == DrawList::Item::Kind::Rect && item.color.alpha == 255 && item.angle == 0 &&
               item.blend == Blend::Normal && item.radius == 0 &&
               QRectF(item.x, item.y, item.w, item.h).contains(QRectF({}, screen_));
    };
    auto item = list.items().begin();
    // Without a graphics card, clearing is far cheaper than drawing.
    for (; item != list.items().end() && fillsScreen(*item); ++item) clear(item->color);
    for (; item != list.items().end(); ++item) add(list, *item);
}

void Renderer::clear(Color color) {
    const auto share = [](std::uint8_t part) { return static_cast<float>(part) / 255; };
    gl_.glClearColor(share(color.red), share(color.green), share(color.blue), 1);
    gl_.glClear(GL_COLOR_BUFFER_BIT);
}

void Renderer::clip(const QRect& box) {
    batch_.flush();
    const QRect inside = box & QRect({}, pixels_.size());
    gl_.glScissor(pixels_.x() + inside.x(), pixels_.y() + pixels_.height() - inside.y() - inside.height(),
                  inside.width(), inside.height());
}

void Renderer::add(const DrawList& list, const DrawList::Item& item) {
    const AtlasRegion& plain = atlas_.whitePixel();
    switch (item.kind) {
        using enum DrawList::Item::Kind;
        case Image: return addImage(item);
        case Text: {
            const auto [region, corner] =
                texts_.place(list.textOf(item), {item.x * zoomX_, item.y * zoomY_}, pixels_.size(), zoomY_);
            if (!region) return;
            const QRectF place(corner, region->pixels.size());
            return batch_.add(region->texture,
                              upright(place.topLeft(), place.bottomRight(), region->pixels,
                                      blended({255, 255, 255, item.color.alpha}, item.blend)));
        }
        case Rect:
            if (item.angle != 0 || item.radius > 0) return addSmoothShape(item, item.radius, item.radius);
            return batch_.add(plain.texture, quadOf(item, plain.pixels));
        case Ellipse: return addSmoothShape(item, item.w / 2, item.h / 2);
        case Gradient: {
            QuadBatch::Quad quad = quadOf(item, plain.pixels);
            quad[2].color = quad[3].color = blended(item.bottomColor, item.blend);
            return batch_.add(plain.texture, quad);
        }
        case Clip:
            return clip(QRectF(item.x * zoomX_, item.y * zoomY_, item.w * zoomX_, item.h * zoomY_).toRect());
        case EndClip: return clip({{}, pixels_.size()});
    }
}

void Renderer::addImage(const DrawList::Item& item) {
    const auto id = static_cast<std::uint16_t>(item.index);
    // OpenGL blends only neighbouring pixels, so what is shown at under half its size is shrunk beforehand.
    const double shrinkage = item.smooth ? std::min<double>(item.source.w / std::abs(item.w * zoomX_),
                                                            item.source.h / std::abs(item.h * zoomY_))
                                         : 1;
    const int halvings = shrinkage >= 2 ? static_cast<int>(std::min(std::log2(shrinkage), 12.0)) : 0;
    LoadedImage& image = item.smooth ? smoothImages_[{id, halvings}] : images_[id];
    if (!image.region.texture) image = load(id, item.smooth ? std::optional(halvings) : std::nullopt);
    image.lastFrame = frameNumber_;
    const QRectF whole = image.region.pixels;
    const double share = 1.0 / (1 << halvings);
    const QRectF part(whole.x() + item.source.x * share, whole.y() + item.source.y * share,
                      item.source.w * share, item.source.h * share);
    QuadBatch::Quad quad = quadOf(item, image.isBroken ? whole : part);
    if (item.flipDiagonal) {
        std::swap(quad[1].u, quad[3].u);
        std::swap(quad[1].v, quad[3].v);
    }
    batch_.add(image.region.texture, quad);
}

QuadBatch::Quad Renderer::quadOf(const DrawList::Item& item, QRectF source) const {
    // No rounding may reach the neighbouring frame of a sprite sheet.
    constexpr qreal inset = 1.0 / 64;
    source.adjust(inset, inset, -inset, -inset);
    if (item.flipDiagonal ? item.flipY : item.flipX)
        source = {source.right(), source.y(), -source.width(), source.height()};
    if (item.flipDiagonal ? item.flipX : item.flipY)
        source = {source.x(), source.bottom(), source.width(), -source.height()};
    const Color color = blended(item.color, item.blend);
    if (item.angle != 0) {
        const double x = item.w / 2;
        const double y = item.h / 2;
        return {vertex(pointOf(item, -x, -y), source.topLeft(), color),
                vertex(pointOf(item, x, -y), source.topRight(), color),
                vertex(pointOf(item, x, y), source.bottomRight(), color),
                vertex(pointOf(item, -x, y), source.bottomLeft(), color)};
    }
    const QPointF from(snapped(item.x * zoomX_), snapped(item.y * zoomY_));
    QPointF to(snapped((item.x + item.w) * zoomX_), snapped((item.y + item.h) * zoomY_));
    // In a small window, a thin line must not vanish.
    if (to.x() == from.x() && item.w > 0) ++to.rx();
    if (to.y() == from.y() && item.h > 0) ++to.ry();
    return upright(from, to, source, color);
}

/// A rectangle with corners of those radii. Its edge is smoothed with a fringe one pixel wide that fades out.
void Renderer::addSmoothShape(const DrawList::Item& item, double radiusX, double radiusY) {
    if (item.w <= 0 || item.h <= 0) return;
    // So many for each corner that no side strays a fifth of a pixel from the curve.
    const int points =
        static_cast<int>(std::min(1 + 1.5 * std::sqrt(std::max(radiusX * zoomX_, radiusY * zoomY_)), 64.0));
    outline_.clear();
    for (int point = 0; point < 4 * points; ++point) {
        const double turn = std::numbers::pi / 2 * (point + 0.5) / points;
        const double x = std::cos(turn);
        const double y = std::sin(turn);
        outline_.push_back(pointOf(item, std::copysign(item.w / 2 - radiusX, x) + x * radiusX,
                                   std::copysign(item.h / 2 - radiusY, y) + y * radiusY));
    }
    const AtlasRegion& plain = atlas_.whitePixel();
    const QPointF texel = QRectF(plain.pixels).center();
    const std::size_t count = outline_.size();
    const auto fringeAt = [&](std::size_t index) {
        const QPointF here = outline_[index % count];
        const QPointF before = unitVector(here - outline_[(index + count - 1) % count]);
        const QPointF along = before + unitVector(outline_[(index + 1) % count] - here);
        const QPointF out = QPointF(along.y(), -along.x()) / std::max(QPointF::dotProduct(along, along), 1.0);
        return std::pair(vertex(here - out, texel, blended(item.color, item.blend)),
                         vertex(here + out, texel, {0, 0, 0, 0}));
    };
    const auto first = fringeAt(0);
    auto last = first;
    for (std::size_t index = 1; index <= count; ++index) {
        const auto next = fringeAt(index);
        batch_.add(plain.texture, {first.first, last.first, next.first, first.first});
        batch_.add(plain.texture, {last.first, last.second, next.second, next.first});
        last = next;
    }
}

QPointF Renderer::pointOf(const DrawList::Item& item, double x, double y) const {
    const double cosine = std::cos(item.angle);
    const double sine = std::sin(item.angle);
    return {(item.x + item.w / 2 + x * cosine - y * sine) * zoomX_,
            (item.y + item.h / 2 + x * sine + y * cosine) * zoomY_};
}

}  // namespace loopgraph
