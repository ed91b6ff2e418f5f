#include "editor/preview/preview_picture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QPainter>

#include "editor/document/document.hpp"
#include "editor/panels/panel_style.hpp"

namespace loopgraph {
namespace {

/// So that a selected choice shows, although its condition is false at the start of the game.
Game withSelectionUnguarded(const Document& document) {
    Game game = document.game();
    for (const Place& place : document.selection()) {
        if (place.transition) updateTransition(game, place, [](Transition& chosen) { chosen.guard.reset(); });
    }
    return game;
}

}  // namespace

PreviewPicture::PreviewPicture(Document& document) : document_(document) {
    setMinimumSize(160, 60);
    connect(&document, &Document::filesChanged, this, &PreviewPicture::forgetFiles);
    connect(&document, &Document::pathChanged, this, &PreviewPicture::forgetFiles);
    connect(&document, &Document::wasReset, this, &PreviewPicture::forgetFiles);
}

void PreviewPicture::setRequest(const std::optional<PreviewRequest>& request) {
    request_ = request;
    pixels_ = {};
    update();
}

std::optional<PreviewRequest> PreviewPicture::request() const {
    const Game& game = document_.game();
    const bool isValid = request_ && request_->loop < game.loops.size() &&
                         exists(game, request_->transition.value_or(Place{}));
    return isValid ? request_ : std::nullopt;
}

void PreviewPicture::forgetFiles() {
    painter_.reset();
    pixels_ = {};
    update();
}

QRectF PreviewPicture::screenRect() const {
    // The margin leaves room for the handles of an area at the screen's edge.
    const QSize room = size().shrunkBy({4, 4, 4, 4});
    const Screen& screen = document_.game().screen;
    const QSize fitted =
        QSize(screen.width, screen.height).scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
    return QRect(QPoint((width() - fitted.width()) / 2, (height() - fitted.height()) / 2), fitted);
}

QRectF PreviewPicture::toWidget(const Box& box) const {
    const QRectF place = screenRect();
    const double x = place.width() / document_.game().screen.width;
    const double y = place.height() / document_.game().screen.height;
    return {place.x() + box.x * x, place.y() + box.y * y, box.w * x, box.h * y};
}

Point PreviewPicture::toScreen(QPointF point) const {
    const QRectF place = screenRect();
    const Screen& screen = document_.game().screen;
    const auto along = [](double share, int length) {
        return std::round(std::clamp(share, 0.0, 1.0) * length) + 0.0;
    };
    return {along((point.x() - place.x()) / place.width(), screen.width),
            along((point.y() - place.y()) / place.height(), screen.height)};
}

void PreviewPicture::paintEvent(QPaintEvent* /*event*/) {
    const QRectF place = screenRect();
    const QSize pixels = (place.size() * devicePixelRatioF()).toSize();
    if (request() && std::exchange(pixels_, pixels) != pixels) {
        if (!painter_) painter_ = std::make_unique<PreviewPainter>(document_.files());
        picture_ = painter_->paint(withSelectionUnguarded(document_), *request_, pixels);
    }
    QPainter painter(this);
    if (request_) return painter.drawImage(place, picture_);
    painter.fillRect(place, colourOf(Tone::Hover, palette()));
    painter.setPen(colourOf(Tone::Quiet, palette()));
    painter.drawText(place, Qt::AlignCenter | Qt::TextWordWrap,
                     "A loop shows here as the player will see it.");
}

}  // namespace loopgraph
