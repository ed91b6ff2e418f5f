#include "editor/tools/geometry/obstacle_index.hpp"

#include <set>

#include <queue>

namespace loopgraph::geometry {

namespace {

template <class Visit>
void forEachPartOf(Arrow& arrow, Visit&& visit) {
    visit(Obstacle{arrow.route.label, ObstacleKind::Label, nullptr, &arrow});
    const Polyline& line = arrow.route.line;
    for (std::size_t i = 1; i < line.size() && !arrow.route.inLanes; ++i) {
        visit(Obstacle{Rect::between(line[i - 1], line[i]), ObstacleKind::Line, nullptr, &arrow});
    }
}

}  // namespace

void ObstacleIndex::insert(Arrow& arrow) {
    arrow.isRouted = true;
    arrow.measure();
    forEachPartOf(arrow, [&](const Obstacle& part) { add(part); });
}

void ObstacleIndex::erase(Arrow& arrow) {
    if (std::exchange(arrow.isRouted, false))
        forEachPartOf(arrow, [&](const Obstacle& part) { remove(part); });
}

void ObstacleIndex::add(const Obstacle& obstacle) {
    if (obstacle.rect.isNull()) return;
    const CellRange span(obstacle.rect);
    for (int y = span.first.y; y <= span.last.y; ++y) {
        for (int x = span.first.x; x <= span.last.x; ++x) buckets_[{x, y}].push_back(obstacle);
    }
}

void ObstacleIndex::remove(const Obstacle& obstacle) {
    if (obstacle.rect.isNull()) return;
    const CellRange span(obstacle.rect);
    for (int y = span.first.y; y <= span.last.y; ++y) {
        for (int x = span.first.x; x <= span.last.x; ++x) {
            std::vector<Obstacle>& bucket = buckets_[{x, y}];
            if (const auto found = std::ranges::find(bucket, obstacle); found != bucket.end())
                bucket.erase(found);
            if (bucket.empty()) buckets_.erase({x, y});
        }
    }
}

bool ObstacleIndex::isCrowded(Point point) const {
    const auto bucket = buckets_.find(cellOf(point));
    return bucket != buckets_.end() && bucket->second.size() > 250;
}

std::optional<Rect> nearestFree(Point wanted, Size size, const Blocker& blocker, std::size_t maxTries) {
    using DistanceAndCentre = std::tuple<double, double, double>;
    std::priority_queue<DistanceAndCentre, std::vector<DistanceAndCentre>, std::greater<>> open;
    std::set<std::pair<double, double>> seen;
    const auto offer = [&](Point centre) {
        if (!seen.emplace(centre.x, centre.y).second) return;
        // Negated, so that a tie goes to the right and down.
        open.emplace(std::hypot(centre.x - wanted.x, centre.y - wanted.y), -centre.x, -centre.y);
    };
    offer(snapped(wanted));
    for (; !open.empty() && maxTries > 0; --maxTries) {
        const Point centre{-std::get<1>(open.top()), -std::get<2>(open.top())};
        open.pop();
        const Rect rect = Rect::around(centre, size);
        const std::optional<Rect> blocked = blocker(rect);
        if (!blocked) return rect;
        const Rect closed = blocked->grown(size.width / 2, size.height / 2);
        offer({snappedDown(closed.left), centre.y});
        offer({snappedUp(closed.right), centre.y});
        offer({centre.x, snappedDown(closed.top)});
        offer({centre.x, snappedUp(closed.bottom)});
    }
    return std::nullopt;
}

}  // namespace loopgraph::geometry
