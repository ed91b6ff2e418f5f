#include "player/render/preview_painter.hpp"

#include <algorithm>
#include <numbers>
#include <stdexcept>

#include <QPainter>

namespace loopgraph {
namespace {

QColor qtColorOf(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

}  // namespace

QImage PreviewPainter::paint(const Game& game, const PreviewRequest& request, QSize room) {
    const Frame frame = previewFrame(game, request, assets_, measurer_);
    loader_.setNear(frame.nearImages);
    std::erase_if(scaled_,
                  [&](const auto& entry) { return std::ranges::count(frame.images, entry.first) == 0; });

    const QSizeF fitted = QSizeF(game.screen.width, game.screen.height).scaled(room, Qt::KeepAspectRatio);
    QImage picture(fitted.toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    for (const DrawList::Item& item : frame.drawing.items())
        paintItem(painter, frame.drawing, item, fitted.width() / game.screen.width);
    return picture;
}

void PreviewPainter::paintItem(QPainter& painter, const DrawList& list, const DrawList::Item& item,
                               double zoom) {
    const QRectF box(item.x * zoom, item.y * zoom, item.w * zoom, item.h * zoom);
    painter.resetTransform();
    painter.setRenderHint(QPainter::Antialiasing, item.kind != DrawList::Item::Kind::Gradient);
    painter.setPen(Qt::NoPen);
    painter.setBrush(qtColorOf(item.color));
    switch (item.kind) {
        using enum DrawList::Item::Kind;
        case Rect:
            painter.translate(box.center());
            painter.rotate(item.angle * 180 / std::numbers::pi);
            return painter.drawRoundedRect(box.translated(-box.center()), item.radius * zoom,
                                           item.radius * zoom);
        case Ellipse: return painter.drawEllipse(box);
        case Gradient: {
            QLinearGradient gradient(box.topLeft(), box.bottomLeft());
            gradient.setStops({{0, qtColorOf(item.color)}, {1, qtColorOf(item.bottomColor)}});
            return painter.fillRect(box.toAlignedRect(), gradient);
        }
        case Image: {
            const QRect place = box.toAlignedRect();
            // A sliver of a picture that covers the screen would be huge if it were scaled whole.
            if (std::max(place.width(), place.height()) <= int{Bitmap::maxSide})
                return painter.drawImage(place.topLeft(), scaledImage(item, place.size()));
            return painter.drawImage(box, scaledImage(item, {item.source.w, item.source.h}));
        }
        case Text: {
            const DrawList::Text text = list.textOf(item);
            painter.translate(box.topLeft());
            painter.scale(zoom, zoom);
            painter.setPen(qtColorOf(item.color));
            return TextLayout(text.letters, text.style).draw(painter);
        }
        case Clip: return painter.setClipRect(box.toRect());
        case EndClip: return painter.setClipping(false);
    }
}

const QImage& PreviewPainter::scaledImage(const DrawList::Item& item, QSize size) {
    auto& [image, isSmooth] = scaled_[item.index];
    if (image.size() == size && isSmooth == item.smooth) return image;
    isSmooth = item.smooth;
    try {
        image = loader_.load(static_cast<std::uint16_t>(item.index))
                    .scaled(size, Qt::IgnoreAspectRatio,
                            isSmooth ? Qt::SmoothTransformation : Qt::FastTransformation);
    } catch (const std::runtime_error&) {
        // The list of problems names the file.
        image = {};
    }
    return image;
}

}  // namespace loopgraph
