#pragma once

#include <memory>
#include <optional>

#include <QWidget>

#include "player/render/preview_painter.hpp"

namespace loopgraph {

class Document;

/// A loop as the player will see it. It is drawn only while it is in view, and only after a change.
class PreviewPicture : public QWidget {
public:
    explicit PreviewPicture(Document& document);

    /// Call it after each change of the game, too. Nothing for a game without loops.
    void setRequest(const std::optional<PreviewRequest>& request);
    /// Nothing while it names a part that the game has just lost.
    std::optional<PreviewRequest> request() const;

    /// Where the game's screen lies in the widget.
    QRectF screenRect() const;
    QRectF toWidget(const Box& box) const;
    /// The nearest whole pixel on the game's screen.
    Point toScreen(QPointF point) const;

protected:
    void paintEvent(QPaintEvent* event) override;

    Document& document_;

private:
    void forgetFiles();

    std::optional<PreviewRequest> request_;
    std::unique_ptr<PreviewPainter> painter_;
    QImage picture_;
    QSize pixels_;  ///< What the picture was drawn for. Invalid once it is out of date.
};

}  // namespace loopgraph
