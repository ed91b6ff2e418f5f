#pragma once

#include <map>
#include <memory>

#include <QImage>

#include "core/ui/preview.hpp"
#include "player/render/image_loader.hpp"
#include "player/render/text_layout.hpp"

class QPainter;

namespace loopgraph {

/// Paints previewFrame() without OpenGL or a window. It keeps fonts and the latest images, so make a new one
/// when a file has changed.
class PreviewPainter {
public:
    explicit PreviewPainter(std::shared_ptr<const Files> files) : assets_(std::move(files)) {}
    PreviewPainter(const PreviewPainter&) = delete;
    PreviewPainter& operator=(const PreviewPainter&) = delete;

    /// The game's screen, as large as fits into `room`.
    QImage paint(const Game& game, const PreviewRequest& request, QSize room);

private:
    void paintItem(QPainter& painter, const DrawList& list, const DrawList::Item& item, double zoom);
    const QImage& scaledImage(const DrawList::Item& item, QSize size);

    Assets assets_;
    ImageLoader loader_{assets_};
    QtTextMeasurer measurer_;
    std::map<std::uint32_t, std::pair<QImage, bool>> scaled_;  // By id, and whether that was done smoothly.
};

}  // namespace loopgraph
