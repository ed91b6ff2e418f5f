#pragma once

#include "editor/diagram/painting.hpp"

namespace loopgraph::geometry {

/// Paints many boxes and arrows as plain rectangles of whole pixels, many times faster than in detail.
class OverviewPainter {
public:
    explicit OverviewPainter(const PaintContext& context);
    ~OverviewPainter();
    OverviewPainter(const OverviewPainter&) = delete;
    OverviewPainter& operator=(const OverviewPainter&) = delete;

    void box(const Rect& rect, const Theme::Swatch& swatch);
    void arrow(const Polyline& line, const QColor& colour, bool withHead);

private:
    /// A span of one row or column of pixels. Lines that lie on each other are painted as one.
    struct PixelRun {
        int first = 0;
        int last = -1;
    };

    QPoint pixelOf(Point point) const;
    void add(bool horizontal, int track, PixelRun run);
    void paint(bool horizontal, int track, PixelRun run);
    void flush();

    QPainter& painter_;
    QTransform toPixels_;
    QRect visible_;
    int thickness_;
    int headLength_;
    QColor colour_;
    std::vector<PixelRun> rows_;
    std::vector<PixelRun> columns_;
};

}  // namespace loopgraph::geometry
