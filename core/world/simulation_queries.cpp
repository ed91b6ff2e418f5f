#include <algorithm>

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
    bool found = false;
    for (const auto& map : tileMaps_)
        map->forEachSolidIn(box, [&](const Box& tile, bool /*oneWay*/) { found |= tile.overlaps(box); });
    const auto isInTheWay = [&](const Object& object) {
        return object.solid_ && object.id_ != except && object.box().overlaps(box);
    };
    return found || (counts_.solid > 0 && !select(box, isInTheWay).empty());
}

}  // namespace loopgraph
