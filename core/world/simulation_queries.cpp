#include <algorithm>
#include <cmath>

#include "core/world/ray.hpp"
#include "core/world/simulation.hpp"

namespace loopgraph {

/// False if looking at every object is the better way.
bool Simulation::updateIndex() const {
    if (!isIndexAllowed_ || objects_.size() < 100) return false;
    const bool wasBuilt = isIndexBuilt();
    if (!wasBuilt && ++scans_ <= scansBeforeIndexing) return false;

    // The old place of an object that has moved stays in the index, and these must not pile up.
    insertions_ += unindexed_.size();
    const bool rebuilds = !wasBuilt || insertions_ > objects_.size();
    for (const std::uint32_t moved : unindexed_) {
        slot(moved).awaitsIndexing_ = false;
        if (!rebuilds) index_.insert(slot(moved).box(), moved);
    }
    unindexed_.clear();
    if (rebuilds) {
        for (const Object* object : objects_) index_.add(object->box(), slotOf(object->id_));
        index_.build();
        insertions_ = 0;
    }
    return true;
}

template <class Test>
std::vector<ObjectId> Simulation::select(const Box& near, const Test& test) const {
    std::vector<ObjectId> ids;
    const auto consider = [&](const Object& object) {
        if (test(object) && !object.removed_ && object.id_ != ObjectId::None) ids.push_back(object.id_);
    };
    if (updateIndex()) {
        index_.forEachNear(near, [&](std::uint32_t found) { consider(slot(found)); });
        std::ranges::sort(ids);
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    } else {
        for (const Object* object : objects_) consider(*object);
    }
    return ids;
}

std::vector<ObjectId> Simulation::objects() const {
    std::vector<ObjectId> ids;
    for (const Object* object : objects_) {
        if (!object->removed_) ids.push_back(object->id_);
    }
    return ids;
}

std::vector<ObjectId> Simulation::objectsAt(Point point) const {
    return select({point.x, point.y}, [&](const Object& object) { return object.box().contains(point); });
}

std::vector<ObjectId> Simulation::objectsIn(const Box& box) const {
    return select(box, [&](const Object& object) { return object.box().overlaps(box); });
}

bool Simulation::isSolidIn(const Box& box, ObjectId except) const {
    const Object* asker = find(except);
    const CollisionFilter filter = asker ? asker->collision : CollisionFilter{.layers = CollisionFilter::all};
    bool found = false;
    for (const auto& map : tileMaps_) {
        if (filter.meets({map->collisionLayers}))
            map->forEachSolidIn(
                box, [&](const Box& tile, bool /*oneWay*/, Cell /*cell*/) { found |= tile.overlaps(box); });
    }
    const auto isInTheWay = [&](const Object& object) {
        return object.solid_ && object.id_ != except && object.box().overlaps(box) &&
               filter.meets(object.collision);
    };
    return found || (counts_.solid > 0 && !select(box, isInTheWay).empty());
}

std::optional<RayHit> Simulation::raycast(Point from, Point to, const RayFilter& filter) const {
    const Point way = difference(to, from);
    const double length = std::hypot(way.x, way.y);
    if (!std::isfinite(length)) return std::nullopt;
    RayCrossing first;
    RayHit hit;
    // Piece by piece, as the box round a long ray would hold much that is far from it.
    const int pieces = 1 + static_cast<int>(std::min(length / 128, 1023.0));
    const Point piece{way.x / pieces, way.y / pieces};
    for (int i = 0; i < pieces && first.time * pieces >= i; ++i) {
        const Box near = swept({from.x + piece.x * i, from.y + piece.y * i}, piece);
        for (const auto& map : tileMaps_) {
            if ((map->collisionLayers & filter.mask) == 0) continue;
            map->forEachSolidIn(near, [&](const Box& tile, bool oneWay, Cell cell) {
                const RayCrossing crossing = crossingOf(from, way, tile, oneWay);
                if (!crossing.isBefore(first)) return;
                first = crossing;
                hit = {.map = map.get(), .cell = cell};
            });
        }
    }

    const auto crossingOfObject = [&](const Object& object) {
        return crossingOf(from, way, object.box(), object.solid_ && object.oneWay);
    };
    const auto isTarget = [&](const Object& object) {
        return (object.collision.layers & filter.mask) != 0 && !object.collision.meetsNothing() &&
               object.id_ != filter.except && (object.solid_ || !filter.solidOnly) &&
               crossingOfObject(object).isBefore(first);
    };
    const double reach = std::min(first.time, 1.0);
    for (const ObjectId id : select(swept({from.x, from.y}, {way.x * reach, way.y * reach}), isTarget)) {
        const RayCrossing crossing = crossingOfObject(*find(id));
        if (!crossing.isBefore(first)) continue;
        first = crossing;
        hit = {.object = id};
    }
    if (first.time > 1) return std::nullopt;
    hit.point = first.point;
    hit.normal = first.normal;
    hit.distance = first.time * length;
    return hit;
}

}  // namespace loopgraph
