#include "editor/diagram/diagram.hpp"

#include "editor/diagram/damage.hpp"
#include "editor/diagram/painting.hpp"

namespace loopgraph {

using namespace geometry;

struct Diagram::DiagramState {
    /// The painter's scale sets the level of detail.
    PaintContext contextFor(QPainter& painter, const Theme& theme, const Emphasis& emphasis,
                            const Rect& view) {
        return {painter, theme,       emphasis,
                picture, textPainter, images,
                view,    view,        std::abs(painter.worldTransform().m11())};
    }

    DiagramGeometry picture;
    TextPainter textPainter;
    ImageLookup images;
};

namespace {

using Part = Hit::Part;

constexpr double rim = 7;

Rect rectFrom(const QRectF& rect) {
    return Rect::between({rect.left(), rect.top()}, {rect.right(), rect.bottom()});
}

double distanceTo(const Polyline& line, Point point) {
    double least = infinity;
    for (std::size_t i = 1; i < line.size(); ++i) {
        least = std::min(least, distance(Rect::between(line[i - 1], line[i]).nearestTo(point), point));
    }
    return least;
}

/// A tag, a panel or the collapse button.
std::optional<Hit> hitOnContents(const DiagramNode& node, Point point) {
    const Point inside = point - node.rect.corner();
    for (const Tag& tag : node.shape.tags) {
        if (tag.rect.holds(inside)) return Hit{node.place.transitionAt(tag.transition), Part::Label};
    }
    if (node.shape.panel && node.shape.panel->rect.holds(inside)) return Hit{node.place, Part::Panel};
    if (node.place.isGroup() && node.shape.icons.front().rect.grown(4).holds(inside))
        return Hit{node.place, Part::CollapseButton};
    return std::nullopt;
}

std::optional<Hit> hitOnFrames(const std::vector<const DiagramNode*>& frames, Point point) {
    for (auto inner = frames.rbegin(); inner != frames.rend(); ++inner) {
        const DiagramNode& frame = **inner;
        if (!frame.rect.grown(rim).holds(point)) continue;
        if (const auto hit = hitOnContents(frame, point)) return hit;
        if (!frame.rect.grown(-rim).holds(point)) return Hit{frame.place, Part::Edge};
        return Hit{frame.place, point.y <= frame.solid.bottom + rim ? Part::Body : Part::Interior};
    }
    return std::nullopt;
}

/// What lies nearest to a point of each part of all arrows.
struct ArrowHits {
    ArrowHits(const DiagramGeometry& picture, Point point, double tolerance,
              const std::set<Place>& preferred) {
        double nearestHead = tolerance + 3;
        double nearestLine = tolerance + 1;
        for (const Arrow* arrow : picture.arrows()) {
            if (!arrow->bounds.grown(tolerance + rim).holds(point)) continue;
            const Polyline& points = arrow->route.line;
            if (arrow->route.label.holds(point)) label = Hit{arrow->place(), Part::Label};
            const double lead = preferred.contains(arrow->place()) ? 0.5 : 0;
            const Rect tip = Rect::between(points.back(), pointAlong({points.back(), points.end()[-2]}, 8));
            if (const double away = distance(tip.nearestTo(point), point) - lead; away < nearestHead) {
                nearestHead = away;
                head = Hit{arrow->place(), Part::ArrowHead};
            }
            if (const double away = distanceTo(points, point) - lead; away < nearestLine) {
                nearestLine = away;
                line = Hit{arrow->place(), Part::Arrow};
            }
        }
        if (nearestHead > nearestLine + 3) head.reset();
    }

    std::optional<Hit> label;
    std::optional<Hit> head;
    std::optional<Hit> line;
};

void paintWith(void (*paint)(PaintContext&), PaintContext& context) {
    context.painter.save();
    context.painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing |
                                   QPainter::VerticalSubpixelPositioning);
    paint(context);
    context.painter.restore();
}

}  // namespace

Diagram::Diagram() : state_(std::make_unique<DiagramState>()) {}
Diagram::~Diagram() = default;

std::optional<QRectF> Diagram::show(const Game& game) {
    const std::optional<Rect> damage = showAndFindDamage(state_->picture, game);
    return damage ? std::optional(asQt(*damage)) : std::nullopt;
}

void Diagram::holdFrames(bool held) {
    state_->picture.holdFrames(held);
}

void Diagram::setImages(ImageLookup images) {
    state_->images = std::move(images);
}

QRectF Diagram::bounds() const {
    // With room for badges and outlines.
    return asQt(state_->picture.bounds().grown(gridStep));
}

QRectF Diagram::rectOf(const Place& place) const {
    return asQt(state_->picture.rectOf(place));
}

bool Diagram::isHidden(const Place& place) const {
    const DiagramNode* owner = state_->picture.nodes().find(place);
    if (!owner || state_->picture.arrowAt(place)) return false;
    const bool isFoldedTag = place.transition && owner->shape.foldedTags > 0 &&
                             *place.transition > owner->shape.tags.back().transition;
    return !owner->isShown() || isFoldedTag;
}

QPainterPath Diagram::pathOf(const Place& transition) const {
    const Arrow* arrow = state_->picture.arrowAt(transition);
    return arrow ? pathAlong(arrow->route.line) : QPainterPath();
}

double Diagram::shareAlong(const Place& transition, QPointF point) const {
    const Arrow* arrow = state_->picture.arrowAt(transition);
    return arrow ? distanceAlong(arrow->route.line, {point.x(), point.y()}) /
                       std::max(1.0, lengthOf(arrow->route.line))
                 : 0;
}

std::optional<Hit> Diagram::hitAt(QPointF at, double tolerance, const std::set<Place>& preferred) const {
    const DiagramGeometry& picture = state_->picture;
    const Point point{at.x(), at.y()};
    const DiagramNode* box = nullptr;
    picture.nodes().forEach([&](const DiagramNode& node) {
        if (!node.rect.grown(node.place.isNote() ? 0 : rim).holds(point) || node.isFrame || !node.isShown())
            return;
        if (!box || node.rect.holds(point) || !box->rect.holds(point)) box = &node;
    });
    if (box && box->rect.holds(point)) {
        if (const auto hit = hitOnContents(*box, point)) return hit;
        // Less of the rim lies inside than outside, to leave most of a small box for dragging it.
        return Hit{box->place,
                   box->place.isNote() || box->rect.grown(2 - rim).holds(point) ? Part::Body : Part::Edge};
    }
    const ArrowHits arrows(picture, point, tolerance, preferred);
    if (arrows.label) return arrows.label;
    if (arrows.head) return arrows.head;
    if (box) return Hit{box->place, Part::Edge};
    const std::optional<Hit> frame = hitOnFrames(picture.nodes().frames(), point);
    const bool isOnContents = frame && (frame->part == Part::Label || frame->part == Part::CollapseButton);
    return arrows.line && !isOnContents ? arrows.line : frame;
}

std::vector<Place> Diagram::placesIn(QRectF area) const {
    const Rect band = rectFrom(area);
    std::vector<Place> places;
    state_->picture.nodes().forEach([&](const DiagramNode& node) {
        if (node.isShown() && (node.isFrame ? band.holds(node.rect) : band.overlaps(node.rect)))
            places.push_back(node.place);
    });
    std::ranges::sort(places);
    return places;
}

std::optional<std::size_t> Diagram::groupAt(QPointF point, const std::set<Place>& ignored) const {
    const DiagramNode* inner = nullptr;
    for (const auto& group : state_->picture.nodes().groups()) {
        if (!group->isShown() || !group->rect.holds(Point{point.x(), point.y()}) || group->isAmong(ignored))
            continue;
        if (!inner || group->depth >= inner->depth) inner = group.get();
    }
    return inner ? std::optional(inner->place.index) : std::nullopt;
}

void Diagram::paint(QPainter& painter, const QRectF& view, const Theme& theme, const Emphasis& emphasis,
                    const std::optional<QRectF>& dirty) const {
    PaintContext context = state_->contextFor(painter, theme, emphasis, rectFrom(view));
    // Rings and badges reach beyond their boxes, and heads beyond their lines.
    context.view = context.view.grown(context.atLeast(10, 8));
    context.dirty = rectFrom(dirty.value_or(view)).grown(context.atLeast(16, 8));
    paintWith(paintPicture, context);
}

void Diagram::paintWhole(QPainter& painter, const Theme& theme) const {
    if (state_->picture.bounds().isNull()) return;
    const Emphasis plain;
    PaintContext context = state_->contextFor(painter, theme, plain, rectFrom(bounds()));
    context.scale = std::min(1.0, context.scale);
    context.maySimplify = false;
    paintWith(paintPicture, context);
}

void Diagram::paintOverview(QPainter& painter, const Theme& theme) const {
    if (state_->picture.bounds().isNull()) return;
    const Emphasis plain;
    PaintContext context = state_->contextFor(painter, theme, plain, rectFrom(bounds()));
    paintWith(geometry::paintOverview, context);
}

}  // namespace loopgraph
