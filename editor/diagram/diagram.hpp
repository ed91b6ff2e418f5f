#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <QImage>
#include <QPainterPath>
#include <QRectF>

#include "editor/diagram/emphasis.hpp"
#include "editor/diagram/theme.hpp"

class QPainter;

namespace loopgraph {

struct Hit {
    enum class Part : std::uint8_t {
        Body,  ///< A loop, a note, a frame's header or a collapsed group.
        Edge,  ///< The rim of a loop or a frame, from which one drags a new arrow.
        Arrow,
        ArrowHead,
        Label,     ///< A transition's label or tag.
        Interior,  ///< The empty inside of the innermost frame.
        CollapseButton,
        Panel,  ///< The image and first line in a storyboard's box.
    };

    Place place;
    Part part;
    bool operator==(const Hit&) const = default;
};

/// Gives one of the game's images, at about that many pixels wide; null if it is not to be had.
using ImageLookup = std::function<QImage(const std::string& path, int width)>;

/// The picture of a game: where each part lies, and how it is painted. It needs no widget and no display.
class Diagram {
public:
    Diagram();
    ~Diagram();

    /// Takes any draft, and works only on what differs from the game shown before. Returns the area that has
    /// changed, or nothing if it may all have.
    std::optional<QRectF> show(const Game& game);
    /// While held, a frame keeps its rectangle unless all its members move, so that a loop can be dragged
    /// out.
    void holdFrames(bool held);

    /// For the boxes of a storyboard.
    void setImages(ImageLookup images);

    QRectF bounds() const;
    /// A loop's box, a group's frame, a note, or a transition's label or tag.
    /// For what a collapsed group hides, that group's box. Null for a place that the game does not have.
    QRectF rectOf(const Place& place) const;
    /// By a collapsed group, or as a tag of a long list.
    bool isHidden(const Place& place) const;
    /// From the arrow's tail to its tip. Empty for a tag.
    QPainterPath pathOf(const Place& transition) const;

    /// How far along the arrow its nearest point to `point` lies, from 0 to 1.
    double shareAlong(const Place& transition, QPointF point) const;

    /// Of arrows that share a trunk, one that is `preferred` is hit.
    std::optional<Hit> hitAt(QPointF point, double tolerance, const std::set<Place>& preferred = {}) const;
    /// What a rubber band takes: the loops and notes that it touches, and the groups wholly inside it.
    std::vector<Place> placesIn(QRectF band) const;
    /// The innermost group under the point that neither is ignored nor lies in one that is.
    std::optional<std::size_t> groupAt(QPointF point, const std::set<Place>& ignored) const;

    /// The painter carries the view's transform, whose scale sets the level of detail. Paints no background.
    /// With `dirty`, to which the painter must be clipped, that part looks as it does in the whole view.
    void paint(QPainter& painter, const QRectF& view, const Theme& theme, const Emphasis& emphasis,
               const std::optional<QRectF>& dirty = {}) const;
    /// All of it in full detail, at any scale and however long that takes.
    void paintWhole(QPainter& painter, const Theme& theme) const;
    /// Only frames and boxes, for a minimap.
    void paintOverview(QPainter& painter, const Theme& theme) const;

private:
    struct DiagramState;
    std::unique_ptr<DiagramState> state_;
};

}  // namespace loopgraph
