#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>

#include "core/model/text.hpp"
#include "core/world/physics.hpp"

namespace loopgraph {
namespace {

void addTileTouch(std::vector<Physics::TileTouch>& touches, const Physics::TileTouch& touch) {
    constexpr std::size_t maxTileTouches = 1'000'000;
    if (touches.size() >= maxTileTouches)
        throw std::length_error(concat("Objects touch more than ", maxTileTouches, " tiles at once."));
    touches.push_back(touch);
}

}  // namespace

/// Physics stops an object at one tile, but its side may lie against several.
void Physics::noteBlockingTiles(std::uint32_t index, const Collision& hit) {
    Box box = object(index).box();
    hit.axis.of(box) = hit.stopOf(box);
    const CollisionAxis along = hit.axis.other();
    const Point normal = hit.axis.vector(hit.isForward ? -1 : 1);
    for (const auto& map : contents_.tileMaps) {
        if (!object(index).collision.meets({map->collisionLayers})) continue;
        countContacts(map->forEachSolidIn(box, [&](const Box& tile, bool oneWay, Cell cell) {
            const Collision face{.axis = hit.axis, .isForward = hit.isForward, .solid = {tile}};
            const double shared =
                std::min(along.of(box) + along.sizeOf(box), along.of(tile) + along.sizeOf(tile)) -
                std::max(along.of(box), along.of(tile));
            const bool liesAgainst = face.depthOf(box) <= Box::hair && shared > Box::hair;
            if ((liesAgainst || tile == hit.solid.box) && (!oneWay || normal.y < 0))
                addTileTouch(tileTouches_, {index, {map.get(), cell, normal}, TouchFinder::last, shared});
        }));
    }
}

void Physics::notePassedTiles(std::uint32_t index, TileGrid& map) {
    const Object& self = object(index);
    const StepPath& path = paths_[index];
    const auto followLeg = [&](Point from, Point to, double begin, double end) {
        const Box start{from.x, from.y, self.w, self.h};
        const Point by = difference(to, from);
        const auto visit = [&](const Box& tile, bool /*oneWay*/, Cell cell) {
            const double met = collide(start, by, {tile}).time;
            // Neither leaving a tile nor coming to rest against it is a touch.
            const bool hasEntered = met >= 0 && met <= 1 && swept(start, by).overlaps(tile);
            if (hasEntered || self.box().overlaps(tile))
                addTileTouch(tileTouches_,
                             {index, {&map, cell}, std::lerp(begin, end, std::clamp(met, 0.0, 1.0)), 0});
        };
        countContacts(map.forEachSensorIn(swept(start, by), visit));
        // To a ghost, a solid tile is a sensor.
        if (self.ghost) map.forEachSolidIn(swept(start, by), visit);
    };
    if (path.bendTime > 0) followLeg(path.start, path.bend, 0, path.bendTime);
    followLeg(path.bendTime > 0 ? path.bend : path.start, {self.x, self.y}, path.bendTime, 1);
}

void Physics::finishTileTouches() {
    for (std::uint32_t index = 0; index < paths_.size(); ++index) {
        if (!object(index).hooks().touchTile || !std::isfinite(object(index).x + object(index).y)) continue;
        for (const auto& map : contents_.tileMaps) {
            if (object(index).collision.meets({map->collisionLayers})) notePassedTiles(index, *map);
        }
    }
    // Maps go by their place in the list, as their addresses differ from run to run.
    const auto placeOf = [&](const TileTouch& touch) {
        const auto map = std::ranges::find_if(contents_.tileMaps,
                                              [&](const auto& one) { return one.get() == touch.hit.map; });
        return std::tuple(touch.index, touch.hit.cell.row, touch.hit.cell.column,
                          map - contents_.tileMaps.begin());
    };
    const auto turnOf = [](const TileTouch& touch) {
        return std::tuple(touch.index, touch.time, -touch.sharedLength);
    };
    std::ranges::sort(tileTouches_, {}, [&](const TileTouch& touch) {
        return std::tuple(placeOf(touch), turnOf(touch), touch.hit.normal.x, touch.hit.normal.y);
    });
    const auto isSameTile = [&](const TileTouch& a, const TileTouch& b) { return placeOf(a) == placeOf(b); };
    tileTouches_.erase(std::unique(tileTouches_.begin(), tileTouches_.end(), isSameTile), tileTouches_.end());
    std::ranges::sort(tileTouches_, {},
                      [&](const TileTouch& touch) { return std::pair(turnOf(touch), placeOf(touch)); });
}

}  // namespace loopgraph
