#include "editor/tools/geometry/lane_router.hpp"

namespace loopgraph::geometry {
namespace {

constexpr std::size_t maxCorners = 5;

double shiftFor(int rank) {
    return 6.0 * (rank % 4);
}

}  // namespace

double LaneRouter::laneAt(LaneSide side, double edge) {
    const double outwards = side == LaneSide::Left ? -gridStep : gridStep;
    const double first = snapped(edge + 2.4 * outwards);
    const auto [known, isNew] = known_.try_emplace({side, first});
    if (!isNew) return known->second;

    std::array<int, 12> boxesOn{};
    const auto [low, high] = std::minmax({first, first + outwards * double(boxesOn.size() - 1)});
    const bool horizontal = side == LaneSide::Below;
    const Rect strip = horizontal ? Rect{picture_.left, low, picture_.right, high}
                                  : Rect{low, picture_.top, high, picture_.bottom};
    obstacles_.forEach(strip.grown(9), [&](const Obstacle& obstacle) {
        if (obstacle.kind != ObstacleKind::Box) return;
        const Rect box = obstacle.rect.grown(9);
        for (std::size_t i = 0; i < boxesOn.size(); ++i) {
            const double at = first + outwards * double(i);
            boxesOn[i] += horizontal ? box.top < at && at < box.bottom : box.left < at && at < box.right;
        }
    });
    return known->second = first + outwards * double(std::ranges::min_element(boxesOn) - boxesOn.begin());
}

void LaneRouter::lead(Polyline& line, const Rect& from, double y, const Rect& to, int rank) {
    const bool fromTheLeft = from.centre().x < to.centre().x;
    const double edge = fromTheLeft ? to.left : to.right;
    const double shift = shiftFor(rank);
    const double x = laneAt(fromTheLeft ? LaneSide::Left : LaneSide::Right, edge) + shift;
    const Point start{from.centre().x - gridStep + shift, from.bottom};
    const Point end{edge, to.centre().y + gridStep - shift};
    line.clear();
    line.reserve(maxCorners);
    for (const Point corner : {start, {start.x, y}, {x, y}, {x, end.y}, end}) extend(line, corner);
}

Polyline LaneRouter::between(const Rect& from, const Rect& to, int rank) {
    Polyline line;
    lead(line, from, laneAt(LaneSide::Below, from.bottom) + shiftFor(rank), to, rank);
    return line;
}

bool LaneRouter::redirect(Polyline& line, const Rect& from, const Rect& to, int rank) {
    if (line.size() != maxCorners || headingOf(line[0], line[1]) != Point{0, 1}) return false;
    lead(line, from, line[1].y, to, rank);
    return true;
}

}  // namespace loopgraph::geometry
