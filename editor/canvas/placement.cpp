#include "editor/canvas/placement.hpp"

#include <cmath>

#include "editor/canvas/canvas.hpp"
#include "editor/document/document.hpp"
#include "editor/tools/edit/clip.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph {
namespace {

struct PlacedBox {
    Place place;
    QRectF rect;
};

/// What moves on its own: not transitions, and not what a selected group takes along.
std::vector<PlacedBox> boxesOf(const Game& game, const Canvas& canvas, const Selection& selection) {
    std::vector<PlacedBox> boxes;
    for (const Place& place : outermost(game, selection))
        boxes.push_back({place, canvas.diagram().rectOf(place)});
    for (const Place& place : selection) {
        if (place.isNote()) boxes.push_back({place, canvas.diagram().rectOf(place)});
    }
    return boxes;
}

void shiftWhole(Game& game, const Place& place, QPointF by) {
    shift(game, {place}, {std::round(by.x()), std::round(by.y())});
}

}  // namespace

Place addLoopAt(Game& game, const Canvas& canvas, QPointF point) {
    Loop loop;
    loop.id = game.loops.empty() ? "title" : "stage";
    loop.kind = game.loops.empty() ? LoopKind::Title : LoopKind::Stage;
    loop.position = canvas.snapped(point);
    if (const auto group = canvas.diagram().groupAt(point, {})) loop.group = game.groups[*group].id;
    return addLoop(game, std::move(loop));
}

Point freeSpotBeside(const Canvas& canvas, const QRectF& box) {
    const QSizeF room = canvas.document().game().storyboard ? QSizeF(340, 220) : QSizeF(260, 140);
    const QPointF first =
        box.isNull()
            ? canvas.visibleScene().center()
            : QPointF(box.center().x() + std::max(box.width() / 2 + 200, room.width()), box.center().y());
    for (const int column : {0, 1}) {
        for (const int row : {0, 1, -1, 2, -2, 3}) {
            const QPointF centre = first + QPointF(column * room.width(), row * room.height());
            QRectF needed({}, room * 0.9);
            needed.moveCenter(centre);
            if (canvas.diagram().placesIn(needed).empty()) return canvas.snapped(centre);
        }
    }
    return freeSpotNear(canvas.document().game(), canvas.snapped(first));
}

Selection pasteAt(Game& game, const Canvas& canvas, const Game& clip, std::optional<QPointF> point) {
    constexpr double gap = 30;
    constexpr int mostTries = 200;
    Game placed = clip;
    placed.storyboard = game.storyboard;
    placed = withRoomMade(clip, placeUnplaced(placed));
    Diagram picture;
    picture.show(placed);
    QRectF area;
    const auto cover = [&](const Place& place) { area |= picture.rectOf(place); };
    forEachOwner(placed, [&](const Place& place, const Owner&) { cover(place); });
    for (std::size_t i = 0; i < placed.notes.size(); ++i) cover(Place::note(i));

    const bool staysBeside = !point && canvas.visibleScene().intersects(area);
    const QPointF wanted = staysBeside ? area.center() : point.value_or(canvas.visibleScene().center());
    QPointF by = toQt(canvas.snapped(wanted - area.center()));
    for (int tries = 0; tries < mostTries; ++tries) {
        const std::vector<Place> inTheWay =
            canvas.diagram().placesIn(area.translated(by).adjusted(-gap, -gap, gap, gap));
        if (inTheWay.empty()) break;
        const double below = canvas.boundsOf({inTheWay.begin(), inTheWay.end()}).bottom() + gap;
        by.ry() = (std::floor((below - area.top()) / gridStep) + 1) * gridStep;
    }
    const std::optional<std::size_t> group = canvas.diagram().groupAt(area.center() + by, {});
    Selection pasted = paste(game, placed, toPoint(by));
    if (!staysBeside || !placed.groups.empty()) moveIntoGroup(game, pasted, group);
    return pasted;
}

void align(Game& game, const Canvas& canvas, const Selection& selection, Alignment alignment) {
    const std::vector<PlacedBox> boxes = boxesOf(game, canvas, selection);
    QRectF all;
    for (const PlacedBox& box : boxes) all |= box.rect;
    const QPointF centre = toQt(canvas.snapped(all.center()));
    for (const auto& [place, rect] : boxes) {
        switch (alignment) {
            case Alignment::Left: shiftWhole(game, place, {all.left() - rect.left(), 0}); break;
            case Alignment::Centre: shiftWhole(game, place, {centre.x() - rect.center().x(), 0}); break;
            case Alignment::Right: shiftWhole(game, place, {all.right() - rect.right(), 0}); break;
            case Alignment::Top: shiftWhole(game, place, {0, all.top() - rect.top()}); break;
            case Alignment::Middle: shiftWhole(game, place, {0, centre.y() - rect.center().y()}); break;
            case Alignment::Bottom: shiftWhole(game, place, {0, all.bottom() - rect.bottom()}); break;
        }
    }
}

void distribute(Game& game, const Canvas& canvas, const Selection& selection, Qt::Orientation orientation) {
    const QPointF axis = orientation == Qt::Horizontal ? QPointF(1, 0) : QPointF(0, 1);
    const auto along = [&](const PlacedBox& box) { return QPointF::dotProduct(box.rect.center(), axis); };
    std::vector<PlacedBox> boxes = boxesOf(game, canvas, selection);
    std::ranges::stable_sort(boxes, {}, along);
    for (std::size_t i = 1; i + 1 < boxes.size(); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(boxes.size() - 1);
        const double wanted = std::lerp(along(boxes.front()), along(boxes.back()), share);
        shiftWhole(game, boxes[i].place, axis * (wanted - along(boxes[i])));
    }
}

std::optional<Place> neighbourOf(const Canvas& canvas, const Place& from, QPoint direction) {
    const Diagram& diagram = canvas.diagram();
    const Game& game = canvas.document().game();
    const QPointF origin = from == Place{} ? canvas.visibleScene().center() : diagram.rectOf(from).center();
    std::optional<Place> best;
    double least = std::numeric_limits<double>::infinity();
    for (const Place& place : diagram.placesIn(diagram.bounds().adjusted(-1, -1, 1, 1))) {
        if (place == from || (place.isGroup() && !game.groups[place.index].collapsed)) continue;
        const QPointF way = diagram.rectOf(place).center() - origin;
        const double ahead = QPointF::dotProduct(way, direction);
        const double aside = way.manhattanLength() - std::abs(ahead);
        const double cost = std::abs(ahead) + 3 * aside;
        if ((ahead > 0 || from == Place{}) && cost < least) {
            best = place;
            least = cost;
        }
    }
    return best;
}

}  // namespace loopgraph
