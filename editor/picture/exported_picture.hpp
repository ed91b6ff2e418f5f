#pragma once

#include <algorithm>
#include <string>

#include <QCache>

#include "editor/diagram/diagram.hpp"
#include "editor/picture/picture.hpp"

class QPaintDevice;

namespace loopgraph {

/// A game's diagram with a margin, and its legend.
class ExportedPicture {
public:
    static constexpr int dotsPerInch = 96;

    ExportedPicture(const Game& game, const PictureOptions& options);

    QSizeF size() const { return area_.size(); }
    double longerSide() const { return std::max(area_.width(), area_.height()); }
    QColor background() const { return theme_.background; }
    /// As those of Diagram, from the picture's corner.
    QRectF rectOf(const Place& place) const { return diagram_.rectOf(place).translated(-area_.topLeft()); }
    bool isHidden(const Place& place) const { return diagram_.isHidden(place); }

    void paintOn(QPaintDevice& device, double scale) const;
    std::string svg(const std::string& title) const;

private:
    QImage imageOf(const Files& files, const std::string& path) const;

    mutable QCache<std::string, QImage> images_;
    Theme theme_;
    Diagram diagram_;
    Diagram legend_;
    QPointF legendShift_;
    QRectF area_;
};

}  // namespace loopgraph
