#pragma once

#include "editor/diagram/painting.hpp"

namespace loopgraph::scene {

/// Paints crowds of boxes and arrows as plain rectangles of whole pixels, many times faster than in detail.
class OverviewPainter {
public:
    explicit OverviewPainter(const PaintContext& context);
    ~OverviewPainter();
    OverviewPainter(const OverviewPainter&) = delete;
    OverviewPainter& operator=(const OverviewPainter&) = delete;

    void box(const Rect& rect, const Theme::Swatch& swatch);
    void arrow(const Polyline& line, const QColor& colour, bool withHead);

private:
    /// A stretch of one row or column of pixels. Lines that lie on each other are painted as one.
    struct Run {
        int first = 0;
        int last = -1;
    };

    QPoint pixelOf(Point point) const;
    void add(bool level, int track, Run run);
    void paint(bool level, int track, Run run);
    void flush();

    QPainter& painter_;
    QTransform toPixels_;
    QRect sight_;
    int thickness_;
    int headLength_;
    QColor colour_;
    std::vector<Run> rows_;
    std::vector<Run> columns_;
};

}  // namespace loopgraph::scene
