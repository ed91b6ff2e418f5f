#pragma once

#include <algorithm>

#include <QRectF>
#include <QTransform>

#include "core/model/game.hpp"

namespace loopgraph {

inline QPointF toQt(const Point& point) {
    return {point.x, point.y};
}

inline Point toPoint(QPointF point) {
    return {point.x(), point.y()};
}

/// Which part of the diagram (the scene) a widget shows (the view).
struct CanvasCamera {
    static constexpr double leastZoom = 0.005;
    static constexpr double mostZoom = 4;

    QPointF origin;  ///< The point of the scene at the view's top left corner.
    double zoom = 1;

    QPointF toScene(QPointF view) const { return origin + view / zoom; }
    QPointF toView(QPointF scene) const { return (scene - origin) * zoom; }
    QRectF toScene(const QRectF& view) const { return {toScene(view.topLeft()), view.size() / zoom}; }
    QRectF toView(const QRectF& scene) const { return {toView(scene.topLeft()), scene.size() * zoom}; }
    QTransform transform() const {
        return QTransform::fromScale(zoom, zoom).translate(-origin.x(), -origin.y());
    }

    /// The picture moves by that many pixels.
    CanvasCamera panned(QPointF pixels) const { return {origin - pixels / zoom, zoom}; }

    /// What lies at that point of the view stays there.
    CanvasCamera zoomed(double factor, QPointF about) const {
        const double next = std::clamp(zoom * factor, leastZoom, mostZoom);
        return {toScene(about) - about / next, next};
    }

    /// Shows all of `scene` in the middle of `view`, at no more than that zoom.
    static CanvasCamera fitting(const QRectF& scene, const QRectF& view, double most) {
        const double fit = std::min(view.width() / std::max(scene.width(), 1.0),
                                    view.height() / std::max(scene.height(), 1.0));
        const double zoom = std::clamp(fit, leastZoom, most);
        return {scene.center() - view.center() / zoom, zoom};
    }

    bool operator==(const CanvasCamera&) const = default;
};

}  // namespace loopgraph
