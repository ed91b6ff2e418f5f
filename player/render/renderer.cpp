#include "player/render/renderer.hpp"

#include <cmath>
#include <numbers>

#include <QImage>
#include <QOpenGLContext>

#include "core/model/text.hpp"
#include "core/runtime/run.hpp"

namespace loopgraph {
namespace {

using Kind = DrawList::Item::Kind;

Color premultiplied(Color color) {
    if (color.alpha == 255) return color;
    const auto scaled = [&](int part) { return static_cast<std::uint8_t>((part * color.alpha + 127) / 255); };
    return {scaled(color.red), scaled(color.green), scaled(color.blue), color.alpha};
}

Batch::Vertex vertex(QPointF at, QPointF texel, Color color) {
    const auto narrow = [](qreal number) { return static_cast<float>(number); };
    return {narrow(at.x()), narrow(at.y()), narrow(texel.x()), narrow(texel.y()), color};
}

Batch::Quad upright(QPointF from, QPointF to, const QRectF& source, Color color) {
    return {vertex(from, source.topLeft(), color), vertex({to.x(), from.y()}, source.topRight(), color),
            vertex(to, source.bottomRight(), color), vertex({from.x(), to.y()}, source.bottomLeft(), color)};
}

/// To the nearest real pixel. The nudge sends two edges that differ by rounding alone the same way, so
/// that no seam opens between tiles.
qreal snapped(float position) {
    return std::floor(position + 0.5093F);
}

QPointF unit(QPointF vector) {
    return vector / std::max(std::hypot(vector.x(), vector.y()), 1e-9);
}

}  // namespace

Renderer::Renderer(Run& run)
    : run_(run), gl_(QOpenGLContext::currentContext()), atlas_(gl_), batch_(gl_), lettering_(atlas_) {}

void Renderer::draw(const DrawList& list, QRect pixels) {
    const Screen& screen = run_.program().game.screen;
    size_ = pixels.size();
    zoomX_ = static_cast<float>(size_.width()) / static_cast<float>(screen.width);
    zoomY_ = static_cast<float>(size_.height()) / static_cast<float>(screen.height);
    gl_.glViewport(pixels.x(), pixels.y(), pixels.width(), pixels.height());
    gl_.glScissor(pixels.x(), pixels.y(), pixels.width(), pixels.height());
    gl_.glEnable(GL_SCISSOR_TEST);

    auto item = list.items().begin();
    // Without a graphics card, clearing is far cheaper than drawing.
    for (; item != list.items().end() && fillsTheScreen(*item); ++item) {
        const auto share = [](std::uint8_t part) { return static_cast<float>(part) / 255; };
        gl_.glClearColor(share(item->color.red), share(item->color.green), share(item->color.blue), 1);
        gl_.glClear(GL_COLOR_BUFFER_BIT);
    }
    batch_.begin(size_);
    for (; item != list.items().end(); ++item) add(list, *item);
    batch_.end();
    gl_.glDisable(GL_SCISSOR_TEST);
}

void Renderer::endFrame() {
    lettering_.forgetUnused();
    for (std::size_t id = 0; id < pictures_.size(); ++id) {
        Picture& picture = pictures_[id];
        const bool wasDrawn = std::exchange(picture.wasDrawn, false);
        if (picture.patch.texture && !wasDrawn && !run_.assets().isInUse(static_cast<std::uint16_t>(id)))
            picture = {};
    }
}

bool Renderer::fillsTheScreen(const Item& item) const {
    const Screen& screen = run_.program().game.screen;
    return item.kind == Kind::Rect && item.color.alpha == 255 && item.angle == 0 &&
           QRectF(item.x, item.y, item.w, item.h).contains(QRectF(0, 0, screen.width, screen.height));
}

void Renderer::add(const DrawList& list, const Item& item) {
    switch (item.kind) {
        case Kind::Image: return addImage(item);
        case Kind::Text: return addText(list.textOf(item), item);
        case Kind::Ellipse: return addEllipse(item);
        case Kind::Rect: break;
    }
    if (item.angle != 0) return addTurnedRect(item);
    addQuad(item, atlas_.whitePixel().texture, atlas_.whitePixel().pixels);
}

void Renderer::addImage(const Item& item) {
    if (pictures_.size() <= item.index) pictures_.resize(item.index + 1);
    Picture& picture = pictures_[item.index];
    if (!picture.patch.texture) picture = load(static_cast<std::uint16_t>(item.index));
    picture.wasDrawn = true;
    const QRect whole = picture.patch.pixels;
    const QRect frame(whole.x() + item.source.x, whole.y() + item.source.y, item.source.w, item.source.h);
    addQuad(item, picture.patch.texture, picture.isBroken ? whole : frame);
}

void Renderer::addText(const DrawList::Text& text, const Item& item) {
    const auto [patch, corner] = lettering_.place(text, {item.x * zoomX_, item.y * zoomY_}, size_, zoomY_);
    if (!patch) return;
    const QRectF place(corner, patch->pixels.size());
    batch_.add(patch->texture,
               upright(place.topLeft(), place.bottomRight(), patch->pixels, premultiplied(item.color)));
}

void Renderer::addQuad(const Item& item, const std::shared_ptr<Texture>& texture, QRectF source) {
    // No rounding may reach the neighbouring frame.
    constexpr qreal inset = 1.0 / 64;
    source.adjust(inset, inset, -inset, -inset);
    if (item.flipX) source = {source.right(), source.y(), -source.width(), source.height()};
    if (item.flipY) source = {source.x(), source.bottom(), source.width(), -source.height()};
    const Color color = premultiplied(item.color);
    if (item.angle != 0) {
        return batch_.add(texture, {vertex(pointOf(item, -1, -1), source.topLeft(), color),
                                    vertex(pointOf(item, 1, -1), source.topRight(), color),
                                    vertex(pointOf(item, 1, 1), source.bottomRight(), color),
                                    vertex(pointOf(item, -1, 1), source.bottomLeft(), color)});
    }
    const QPointF from(snapped(item.x * zoomX_), snapped(item.y * zoomY_));
    QPointF to(snapped((item.x + item.w) * zoomX_), snapped((item.y + item.h) * zoomY_));
    // In a small window, a thin line must not vanish.
    if (to.x() == from.x() && item.w > 0) ++to.rx();
    if (to.y() == from.y() && item.h > 0) ++to.ry();
    batch_.add(texture, upright(from, to, source, color));
}

void Renderer::addEllipse(const Item& item) {
    const double radius = std::max(std::abs(item.w) * zoomX_, std::abs(item.h) * zoomY_) / 2;
    // So many that no side strays a fifth of a pixel from the curve.
    const int sides = static_cast<int>(std::clamp(5 * std::sqrt(radius), 8.0, 256.0));
    outline_.clear();
    for (int side = 0; side < sides; ++side) {
        const double turn = 2 * std::numbers::pi * side / sides;
        outline_.push_back(pointOf(item, std::cos(turn), std::sin(turn)));
    }
    if (item.w > 0 && item.h > 0) addOutline(item.color);
}

void Renderer::addTurnedRect(const Item& item) {
    outline_ = {pointOf(item, -1, -1), pointOf(item, 1, -1), pointOf(item, 1, 1), pointOf(item, -1, 1)};
    if (item.w > 0 && item.h > 0) addOutline(item.color);
}

/// Fills the convex, clockwise outline, and smooths its edge with a fringe one pixel wide that fades out.
void Renderer::addOutline(Color color) {
    const Patch& patch = atlas_.whitePixel();
    const QPointF texel = QRectF(patch.pixels).center();
    const std::size_t count = outline_.size();
    const auto fringeAt = [&](std::size_t index) {
        const QPointF here = outline_[index % count];
        const QPointF before = unit(here - outline_[(index + count - 1) % count]);
        const QPointF along = before + unit(outline_[(index + 1) % count] - here);
        const QPointF out = QPointF(along.y(), -along.x()) / std::max(QPointF::dotProduct(along, along), 1.0);
        return std::pair(vertex(here - out, texel, premultiplied(color)),
                         vertex(here + out, texel, {0, 0, 0, 0}));
    };
    const auto first = fringeAt(0);
    auto last = first;
    for (std::size_t index = 1; index <= count; ++index) {
        const auto next = fringeAt(index);
        batch_.add(patch.texture, {first.first, last.first, next.first, first.first});
        batch_.add(patch.texture, {last.first, last.second, next.second, next.first});
        last = next;
    }
}

QPointF Renderer::pointOf(const Item& item, double across, double down) const {
    const double x = across * item.w / 2;
    const double y = down * item.h / 2;
    const double cosine = std::cos(item.angle);
    const double sine = std::sin(item.angle);
    return {(item.x + item.w / 2 + x * cosine - y * sine) * zoomX_,
            (item.y + item.h / 2 + x * sine + y * cosine) * zoomY_};
}

Renderer::Picture Renderer::load(std::uint16_t id) {
    const std::string path(run_.assets().path(id));
    try {
        const Bitmap bitmap = run_.assets().bitmap(id);
        const QImage image(bitmap.rgba.data(), static_cast<int>(bitmap.width),
                           static_cast<int>(bitmap.height), QImage::Format_RGBA8888);
        if (std::max(image.width(), image.height()) > atlas_.longestSide()) {
            run_.warnOnce(concat("The image `", path, "` is too large for this graphics card, which takes ",
                                 atlas_.longestSide(), " pixels a side."));
        } else {
            return {atlas_.add(image)};
        }
    } catch (const std::exception& error) {
        run_.warnOnce(error.what());
    }
    QImage standIn(1, 1, QImage::Format_RGB32);
    standIn.fill(Qt::magenta);
    return {atlas_.add(standIn), true};
}

}  // namespace loopgraph
