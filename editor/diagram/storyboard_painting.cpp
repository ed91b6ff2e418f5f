#include <QPaintEngine>

#include "editor/diagram/painting.hpp"

namespace loopgraph::geometry {
namespace {

/// As lookOf() finds it, but without copying, since it is done for each box of each frame.
std::string_view inheritedImage(const Game& game, const DiagramNode& loop) {
    for (const DiagramNode* node = &loop; node; node = node->parent) {
        if (const auto& image = ownerAt(game, node->place).image) return *image;
    }
    return game.image ? std::string_view(*game.image) : std::string_view();
}

/// Fills the panel with the middle of the image.
void paintCropped(QPainter& painter, const QRectF& panel, const QImage& image, bool isSmooth) {
    QRectF part({}, panel.size().scaled(image.size(), Qt::KeepAspectRatio));
    part.moveCenter(QRectF(image.rect()).center());
    // Qt's SVG writer ignores a source rectangle.
    if (painter.paintEngine()->type() != QPaintEngine::Raster)
        return painter.drawImage(panel, image.copy(part.toAlignedRect()));
    const QPainter::RenderHints hints = painter.renderHints();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, isSmooth);
    painter.drawImage(panel, image, part);
    painter.setRenderHints(hints);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, hints.testFlag(QPainter::SmoothPixmapTransform));
}

}  // namespace

void paintPanel(const PaintContext& context, const DiagramNode& loop) {
    constexpr double leastPixels = 12;
    const StoryPanel& panel = *loop.shape.panel;
    const Rect rect = panel.rect.moved(loop.rect.corner());
    const double pixels = rect.width() * context.scale * context.painter.device()->devicePixelRatioF();
    if (context.maySimplify && pixels < leastPixels) return;
    const std::string path(inheritedImage(context.picture.nodes().game(), loop));
    const QImage image = path.empty() || !context.images ? QImage() : context.images(path, int(pixels));
    if (!image.isNull()) paintCropped(context.painter, asQt(rect), image, context.showsLabels());
    if (!context.showsLabels()) return;

    const Theme& theme = context.theme;
    const Rect room = rect.grown(-StoryPanel::padding, 0);
    if (image.isNull()) {
        context.painter.fillRect(asQt(rect), mixed(context.swatchOf(loop).fill, theme.text, 0.05F));
        context.write(panel.words, tagFont, room, theme.quietText, true);
    } else if (!panel.subtitle.lines.empty()) {
        const double top = rect.bottom - panel.subtitle.size.height - StoryPanel::padding;
        context.painter.fillRect(asQt(Rect{rect.left, top, rect.right, rect.bottom}), QColor(0, 0, 0, 170));
        context.write(panel.subtitle, tagFont, {room.left, top, room.right, room.bottom}, Qt::white, true);
    }
}

}  // namespace loopgraph::geometry
