#pragma once

#include <functional>
#include <vector>

#include <QRectF>

#include "core/model/files.hpp"
#include "core/model/place.hpp"

class QWidget;

namespace loopgraph {

class Document;

struct DropTarget {
    /// The game, groups, loops or transitions. A transition takes a sound, and leaves the rest to its owner.
    std::vector<Place> places;
    QRectF bounds;  ///< What to highlight, in the widget.
};

/// Lets the user drop images, sounds and fonts on the widget, and shows while they are dragged what they
/// would become. The first file of each kind is imported and set, all in one undo step.
void acceptAssetDrops(QWidget& widget, Document& document,
                      std::function<DropTarget(QPointF point, MediaKind kind)> targetAt);

}  // namespace loopgraph
