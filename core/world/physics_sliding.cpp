#include <algorithm>
#include <array>
#include <cmath>

#include "core/world/physics.hpp"

namespace loopgraph {
namespace {

/// An object that overlaps more solids than this is not pushed out: no direction would free it.
constexpr std::ptrdiff_t maxSolidsToLeave = 64;
/// How much of its own size a top-down object may miss an opening by, and still be steered into it.
constexpr double steeringReach = 1.0 / 3;

}  // namespace

template <class Visit>
void Physics::forEachSolidNear(CollisionFilter filter, const Box& box, const Visit& visit) {
    const auto visitObject = [&](std::uint32_t index) {
        countContacts();
        if (filter.meets(object(index).collision)) visit(solidBox(index));
    };
    if (contents_.hasSolids) {
        stillSolids_.forEachNear(box, visitObject);
        movingSolids_.forEachNear(box, visitObject);
    }
    for (const auto& map : contents_.tileMaps) {
        if (!filter.meets({map->collisionLayers})) continue;
        countContacts(map->forEachSolidIn(box, [&](const Box& tile, bool oneWay, Cell /*cell*/) {
            visit(SolidBox{tile, oneWay});
        }));
    }
}

Sides Physics::slide(MovingObject mover, Point by) {
    Object& self = object(mover.index);
    const bool isOwnMove = mover.movedBy == MovingObject::byItself;
    Sides stopped;
    for (bool isFirstLeg = true; by != Point{}; isFirstLeg = false) {
        Collision hit = firstCollision(mover, self.box(), by);
        if (isFirstLeg && !overlapped_.empty()) {
            if (!(isOwnMove && self.bullet)) {
                if (keepFromSinking(mover, by, stopped)) continue;
            } else if (isStuckInTile(mover.index, by, stopped) || keepFromSinking(mover, by, stopped)) {
                break;
            }
        }
        if (!hit.happened()) {
            self.x += by.x;
            self.y += by.y;
            break;
        }
        const CollisionAxis along = hit.axis.other();
        hit.axis.of(self) = hit.stopOf(self.box());
        along.of(self) += along.of(by) * hit.time;
        noteBlock(mover.index, hit);
        by = {by.x * (1 - hit.time), by.y * (1 - hit.time)};
        if (isOwnMove && hit.time > 0 && !paths_.empty() && paths_[mover.index].bendTime == 0)
            paths_[mover.index] = {paths_[mover.index].start, {self.x, self.y}, hit.time};
        const bool stopsDead = isOwnMove && self.bullet;
        if (stopsDead || !(self.topDown && isOwnMove && isFirstLeg && turnIntoOpening(mover, hit, by)))
            stopped.*hit.side() = true;
        if (stopsDead) break;
        hit.axis.of(by) = 0;
    }
    return stopped;
}

/// A shot from a gun that pokes into a wall has hit that wall.
bool Physics::isStuckInTile(std::uint32_t bullet, Point by, Sides& stopped) {
    const auto wall = std::ranges::find_if(
        overlapped_, [](const SolidBox& solid) { return solid.index == SolidBox::tile && !solid.oneWay; });
    if (wall == overlapped_.end()) return false;
    const CollisionAxis axis{std::abs(by.x) > std::abs(by.y)};
    const Collision hit{0, false, axis, axis.of(by) > 0, *wall};
    noteBlock(bullet, hit);
    stopped.*hit.side() = true;
    return true;
}

/// Takes from `by` what would lead deeper into a solid that the object overlaps, and puts the object on that
/// solid's surface if there is room. Left sunk in a floor, it would catch on the next tile.
bool Physics::keepFromSinking(MovingObject mover, Point& by, Sides& stopped) {
    const auto isObject = [](const SolidBox& solid) { return solid.index != SolidBox::tile; };
    if (std::ranges::count_if(overlapped_, isObject) > maxSolidsToLeave) return false;
    Object& self = object(mover.index);
    const Box box = self.box();
    std::array<std::array<Collision, 2>, 2> deepest;  // By axis and direction.
    for (const SolidBox& solid : overlapped_) {
        const Collision face = faceToLeaveBy(mover, solid);
        Collision& known = deepest[face.axis.isX][face.isForward];
        if (face.happened() && (!known.happened() || face.depthOf(box) > known.depthOf(box))) known = face;
    }
    const Point wanted = by;
    for (const CollisionAxis axis : {CollisionAxis{false}, CollisionAxis{true}}) {
        const Collision& face = deepest[axis.isX][axis.of(by) > 0];
        if (axis.of(by) == 0 || !face.happened()) continue;
        noteBlock(mover.index, face);
        stopped.*face.side() = true;
        axis.of(by) = 0;
        if (deepest[axis.isX][!face.isForward].happened() || face.depthOf(box) >= axis.sizeOf(box)) continue;
        const Collision behind =
            firstCollision(mover, self.box(), axis.vector(face.stopOf(box) - axis.of(box)));
        axis.of(self) = (behind.happened() ? behind : face).stopOf(box);
    }
    return by != wanted;
}

/// The nearest face of an overlapped solid that does not lie against another solid.
Collision Physics::faceToLeaveBy(MovingObject mover, const SolidBox& solid) {
    const Object& self = object(mover.index);
    const Box box = self.box();
    // A solid that has moved into it is yet to push it out.
    if (mover.movedBy != MovingObject::byItself && solid.index != SolidBox::tile &&
        shiftOf(solid.index) != Point{})
        return {};
    const bool hasGrownIntoTop = self.settled_ && self.h > self.settled_->h &&
                                 self.y == self.settled_->corner.y &&
                                 self.y + self.settled_->h <= solid.box.y + Box::hair;
    if (hasGrownIntoTop) return {.time = 0, .isForward = true, .solid = solid};
    if (solid.oneWay) return {};

    std::array faces{nearerFace(box, solid, {false}), nearerFace(box, solid, {true})};
    if (faces[1].depthOf(box) < faces[0].depthOf(box)) std::swap(faces[0], faces[1]);
    for (const Collision& face : faces) {
        Point outside{(std::max(box.x, solid.box.x) + std::min(box.right(), solid.box.right())) / 2,
                      (std::max(box.y, solid.box.y) + std::min(box.bottom(), solid.box.bottom())) / 2};
        face.axis.of(outside) =
            face.axis.of(solid.box) +
            (face.isForward ? -2 * Box::hair : face.axis.sizeOf(solid.box) + 2 * Box::hair);
        bool isCovered = false;
        forEachSolidNear(self.collision, {outside.x, outside.y}, [&](const SolidBox& other) {
            isCovered |= other.index != mover.index && !other.oneWay && other.box.contains(outside);
        });
        if (!isCovered) return face;
    }
    return {};
}

/// For an object that lies against a wall with `by` still to go. It looks along the wall for a gap: as far as
/// it is going that way in this step, or a little to each side if it is heading straight at the wall.
bool Physics::turnIntoOpening(MovingObject mover, const Collision& wall, Point& by) {
    Object& self = object(mover.index);
    const CollisionAxis along = wall.axis.other();
    const Point ahead = wall.axis.vector(wall.axis.of(by));
    const double drift = along.of(by);
    const double reach = drift != 0 ? std::abs(drift) : along.sizeOf(self.box()) * steeringReach;
    for (const bool isForward : {false, true}) {
        if (ahead == Point{} || (drift != 0 && isForward != (drift > 0))) continue;
        Box probe = self.box();
        const auto offset = [&] { return along.of(probe) - along.of(self); };
        Collision hit = firstCollision(mover, probe, ahead);
        for (; hit.time == 0 && std::abs(offset()) <= reach; hit = firstCollision(mover, probe, ahead))
            along.of(probe) =
                Collision{.axis = along, .isForward = !isForward, .solid = hit.solid}.stopOf(probe);
        if (hit.time == 0 || std::abs(offset()) > reach + Box::hair) continue;
        const Collision onTheWay = firstCollision(mover, self.box(), along.vector(offset()));
        if (onTheWay.happened() && onTheWay.depthOf(probe) > Box::hair) continue;

        // Steering takes the speed that the wall has stopped.
        const double speed = std::abs(wall.axis.of(by));
        if (drift == 0 && std::abs(offset()) > speed) {
            along.of(self) += std::copysign(speed, offset());
            return true;
        }
        if (drift != 0) along.of(by) -= offset();
        along.of(self) = along.of(probe);
        wall.axis.of(self) = hit.happened() ? hit.stopOf(probe) : wall.axis.of(self) + wall.axis.of(by);
        return true;
    }
    return false;
}

Collision Physics::firstCollision(MovingObject mover, const Box& box, Point by) {
    Collision first;
    overlapped_.clear();
    if (!std::isfinite(box.right() + box.bottom() + by.x + by.y)) return first;
    // A long way is searched piece by piece, as the box round all of it would hold much that is far from it.
    const int pieces = 1 + static_cast<int>(std::min((std::abs(by.x) + std::abs(by.y)) / 128, 63.0));
    const CollisionFilter filter = object(mover.index).collision;
    const Point piece{by.x / pieces, by.y / pieces};
    for (int i = 0; i < pieces && first.time * pieces >= i; ++i) {
        forEachSolidNear(filter, swept(box.movedBy({piece.x * i, piece.y * i}), piece),
                         [&](const SolidBox& solid) {
                             if (solid.index != SolidBox::tile && !canBlock(solid.index, mover, by)) return;
                             const Collision hit = collide(box, by, solid);
                             if (hit.time < 0 && i == 0) overlapped_.push_back(solid);
                             if (hit.happened() && hit.rank() < first.rank()) first = hit;
                         });
    }
    return first;
}

bool Physics::canBlock(std::uint32_t solid, MovingObject mover, Point by) const {
    if (solid == mover.index || solid == mover.movedBy) return false;
    if (!hasSolidRiders_ || by.y >= 0) return true;
    const Object& self = object(mover.index);
    const Object& other = object(solid);
    const bool isOwnMove = mover.movedBy == MovingObject::byItself;
    // The lower parts of a rising stack have moved first, and may have overtaken it.
    if (!isOwnMove && shiftOf(solid).y < 0 && solids_[solid].start.y >= self.y + self.h - Box::hair)
        return false;
    // A rising solid takes riders with it, but one that jumps into a falling crate bumps its head.
    const bool isRiderAbove = self.isSolid() && canRide(other) && other.y + other.h <= self.y + Box::hair;
    return !isRiderAbove || (isOwnMove && canRide(self) && other.ground != self.id());
}

void Physics::noteBlock(std::uint32_t index, const Collision& hit) {
    Object& self = object(index);
    self.blocked.*hit.side() = true;
    if (hit.solid.index == SolidBox::tile) {
        if (self.hooks().touchTile) noteBlockingTiles(index, hit);
        return;
    }
    const Object& solid = object(hit.solid.index);
    if (hit.side() == &Sides::down && !self.topDown) self.ground = solid.id();
    if (self.hooks().touch || solid.hooks().touch)
        touchFinder_.add(index, hit.solid.index, self.bullet ? TouchFinder::last : 1);
}

}  // namespace loopgraph
