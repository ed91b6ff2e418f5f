#include "core/world/physics.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr int maxStackHeight = 1000;

/// The whole of physics where nothing can be in the way. The copies let the compiler do x and y at once.
void drift(std::span<Object* const> objects, double dt) {
    for (Object* object : objects) {
        const Point velocity{object->vx + object->ax * dt, object->vy + object->ay * dt};
        const Point position{object->x + velocity.x * dt, object->y + velocity.y * dt};
        object->x = position.x;
        object->y = position.y;
        object->vx = velocity.x;
        object->vy = velocity.y;
    }
}

/// A written position may be a leap across the level. A short way up is taken for a lift's move instead.
bool isLiftMove(Point placedBy) {
    constexpr double longestMove = 64;
    return placedBy.y < 0 && std::max(-placedBy.y, std::abs(placedBy.x)) <= longestMove;
}

Box movedBack(const Box& box, Point by) {
    return box.movedBy({-by.x, -by.y});
}

}  // namespace

void Physics::refuseCrowd() {
    throw std::length_error(concat("Too many objects lie on each other or on tiles: a step handles at most ",
                                   maxContacts, " contacts."));
}

void Physics::step(const Contents& contents, double dt) {
    contents_ = contents;
    contacts_ = 0;
    touchFinder_.beginStep();
    tileTouches_.clear();
    paths_.resize(contents.hasTouchHooks || contents.hasTileHooks ? contents.objects.size() : 0);
    auto next = contents.objects.begin();
    for (StepPath& path : paths_) {
        const Object& starter = **next++;
        path.start = {starter.x, starter.y};
        path.bendTime = 0;
    }

    const bool hasObstacles = contents.hasSolids || !contents.tileMaps.empty();
    // When the last obstacle has gone, one more full pass clears what objects know of being blocked.
    std::exchange(hadObstacles_, hasObstacles) || hasObstacles ? moveAll(dt) : drift(contents.objects, dt);
    if (contents.hasTouchHooks)
        countContacts(touchFinder_.findOverlaps(contents.objects, paths_, maxContacts - contacts_));
    if (contents.hasTileHooks) finishTileTouches();
}

void Physics::moveAll(double dt) {
    indexSolids(dt);
    moved_.clear();
    hasMovedTileMaps_ = std::ranges::any_of(
        contents_.tileMaps, [](const auto& map) { return map->settledOrigin != map->origin; });
    const auto forEach = [&](bool solid, const auto& visit) {
        for (std::uint32_t index = 0; (!solid || contents_.hasSolids) && index < contents_.objects.size();
             ++index) {
            if (object(index).isSolid() == solid && !object(index).isRemoved()) visit(index);
        }
    };
    if (hasSolidRiders_) {
        forEach(true, [&](std::uint32_t index) { moveRiders(index, solids_[index].placedBy, false); });
    }
    forEach(true, [&](std::uint32_t index) { move(index, dt); });
    forEach(true, [&](std::uint32_t index) {
        object(index).settle();
        if (shiftOf(index) != Point{}) moved_.push_back(index);
    });
    forEach(false, [&](std::uint32_t index) {
        move(index, dt);
        object(index).settle();
    });
    for (const auto& map : contents_.tileMaps) map->settledOrigin = map->origin;
}

void Physics::indexSolids(double dt) {
    hasSolidRiders_ = false;
    solids_.resize(contents_.hasSolids ? contents_.objects.size() : 0);
    for (std::uint32_t index = 0; index < solids_.size(); ++index) {
        const Object& solid = object(index);
        if (!solid.isSolid()) continue;
        const Point by{(solid.vx + solid.ax * dt) * dt, (solid.vy + solid.ay * dt) * dt};
        const Point start = solid.settled_ ? solid.settled_->corner : solid.previous;
        const Point placedBy = difference({solid.x, solid.y}, start);
        const Box passed =
            isLiftMove(placedBy) ? swept(movedBack(solid.box(), placedBy), placedBy) : solid.box();
        solids_[index] = {start, placedBy, swept(passed, by)};
        const bool isStill = by == Point{} && placedBy == Point{} && !canRide(solid);
        (isStill ? stillSolids_ : movingSolids_).add(solids_[index].indexed, index);
        hasSolidRiders_ |= canRide(solid);
    }
    stillSolids_.build();
    movingSolids_.build();
}

void Physics::move(std::uint32_t index, double dt) {
    Object& mover = object(index);
    const Point from{mover.x, mover.y};
    const ObjectId ground = std::exchange(mover.ground, ObjectId::None);
    mover.blocked = {};
    mover.vx += mover.ax * dt;
    mover.vy += mover.ay * dt;
    const Point by{mover.vx * dt, mover.vy * dt};
    Sides stopped;
    if (mover.ghost || mover.collision.meetsNothing()) {
        mover.x += by.x;
        mover.y += by.y;
    } else {
        if (!moved_.empty()) followSolids(index, ground);
        if (hasMovedTileMaps_ && (!mover.isSolid() || canRide(mover))) followTileMaps(index);
        if (by != Point{}) stopped = slide({index}, by);
        if (mover.bullet && stopped != Sides{}) mover.vx = mover.vy = 0;
    }
    if (mover.isSolid()) stopped.up |= moveRiders(index, difference({mover.x, mover.y}, from), !mover.ghost);
    if (stopped.left || stopped.right) mover.vx = 0;
    if (stopped.up || stopped.down) mover.vy = 0;
}

void Physics::followSolids(std::uint32_t index, ObjectId ground) {
    const Box start = object(index).box();
    const auto carrier =
        std::ranges::lower_bound(moved_, ground, {}, [&](std::uint32_t solid) { return object(solid).id(); });
    if (carrier != moved_.end() && object(*carrier).id() == ground)
        carry(index, *carrier, shiftOf(*carrier), true);

    movingSolids_.forEachNear(start, [&](std::uint32_t solid) { pushers_.push_back(solid); });
    countContacts(pushers_.size());
    std::ranges::sort(pushers_);
    for (const std::uint32_t solid : pushers_) {
        if (object(index).collision.meets(object(solid).collision))
            push(index, start, solidBox(solid), shiftOf(solid), solids_[solid].placedBy != Point{});
    }
    pushers_.clear();
}

void Physics::followTileMaps(std::uint32_t index) {
    const Box start = object(index).box();
    for (const auto& map : contents_.tileMaps) {
        const Point by = difference(map->origin, map->settledOrigin.value_or(map->origin));
        if (by == Point{} || !object(index).collision.meets({map->collisionLayers})) continue;
        map->forEachSolidIn(start, [&](const Box& box, bool oneWay, Cell /*cell*/) {
            push(index, start, {box, oneWay}, by, true);
        });
    }
}

void Physics::reindex(std::uint32_t index) {
    const Box box = object(index).box();
    Box& indexed = solids_[index].indexed;
    if (std::max({indexed.x - box.x, indexed.y - box.y, box.right() - indexed.right(),
                  box.bottom() - indexed.bottom()}) <= Box::hair)
        return;
    indexed = swept(box, difference(solids_[index].start, {box.x, box.y}));
    movingSolids_.insert(indexed, index);
}

bool Physics::moveRiders(std::uint32_t carrier, Point by, bool canFallBack, int depth) {
    if (by == Point{}) return false;
    reindex(carrier);
    if (!hasSolidRiders_ || depth == maxStackHeight) return false;
    if (depth == 0) solids_[carrier].lastStackMove = ++stackMoves_;
    Object& lift = object(carrier);
    const SolidBox now = solidBox(carrier);
    const Box before = movedBack(now.box, by);
    const auto isWaiting = [&](std::uint32_t solid) { return solids_[solid].lastStackMove != stackMoves_; };
    const auto noteMoved = [&](SolidRider& rider) {
        rider.movedBy =
            difference({object(rider.index).x, object(rider.index).y}, {rider.start.x, rider.start.y});
        if (rider.movedBy != Point{}) solids_[rider.index].lastStackMove = stackMoves_;
    };

    const auto first = std::ssize(riders_);
    movingSolids_.forEachNear(swept(before, by), [&](std::uint32_t solid) {
        countContacts();
        if (isWaiting(solid) && canRide(object(solid)) && lift.collision.meets(object(solid).collision))
            riders_.push_back({solid, object(solid).box()});
    });
    // The lowest go first, and of those the one in front, or they would be in each other's way.
    std::ranges::sort(riders_.begin() + first, riders_.end(), {}, [&](const SolidRider& one) {
        return std::tuple(std::round(-one.start.bottom()), by.x > 0 ? -one.start.x : one.start.x, one.index);
    });
    for (SolidRider& rider : std::span(riders_).subspan(first)) {
        const bool isGround = object(rider.index).ground == lift.id();
        if (!isWaiting(rider.index) || !(isGround || by.y < 0)) continue;
        carry(rider.index, carrier, by, isGround);
        noteMoved(rider);
    }
    bool fellBack = false;
    for (auto at = first; at < std::ssize(riders_); ++at) {
        SolidRider rider = riders_[at];
        // What can be stopped has stopped at the riders beside and below it.
        const bool wasAbove = rider.start.bottom() <= before.y + Box::hair;
        if (isWaiting(rider.index) && (wasAbove || !canFallBack) && swept(before, by).overlaps(rider.start)) {
            push(rider.index, rider.start, now, by, by == solids_[carrier].placedBy);
            noteMoved(rider);
        }
        moveRiders(rider.index, rider.movedBy, true, depth + 1);
        const Box stuck = object(rider.index).box();
        if (canFallBack && by.y < 0 && wasAbove &&
            swept(lift.box(), {0, before.y - lift.y}).overlaps(stuck)) {
            lift.y = std::min(stuck.bottom(), before.y);
            noteBlock(carrier, {.solid = solidBox(rider.index)});
            fellBack = true;
        }
    }
    riders_.resize(first);
    return fellBack;
}

void Physics::carry(std::uint32_t index, std::uint32_t carrier, Point by, bool isGround) {
    if (!object(index).collision.meets(object(carrier).collision)) return;
    // The body may have put it elsewhere since it landed.
    const Box before = movedBack(object(carrier).box(), by);
    const Box rider = object(index).box();
    const bool hasSunkIn =
        isGround && !object(carrier).oneWay && rider.y < before.y && rider.overlaps(before);
    if (hasSunkIn || (std::abs(rider.bottom() - before.y) <= Box::hair && rider.x < before.right() &&
                      before.x < rider.right()))
        slide({index, carrier}, by);
}

void Physics::push(std::uint32_t index, const Box& start, const SolidBox& solid, Point by, bool wasPlaced) {
    // A leap clears only the place where it ends, but a lift takes along what was above it.
    const bool isLifted =
        isLiftMove(by) && canRide(object(index)) && start.bottom() <= solid.box.y - by.y + Box::hair;
    if (by == Point{} || (wasPlaced && !isLifted && !solid.box.overlaps(start))) return;
    // As the solid sees it, the object has come the other way.
    const Box seen = start.movedBy(by);
    Collision hit = collide(seen, {-by.x, -by.y}, solid);
    if (hit.time < 0 && !solid.oneWay && solid.index != SolidBox::tile) {
        const Collision x = nearerFace(seen, solid, {true});
        const Collision y = nearerFace(seen, solid, {false});
        hit = x.depthOf(seen) < y.depthOf(seen) ? x : y;
        if (hit.isForward != (hit.axis.of(by) < 0)) return;
    }
    if (!hit.happened()) return;
    const double distance = hit.stopOf(start) - hit.axis.of(object(index));
    if (distance * hit.axis.of(by) <= 0) return;
    noteBlock(index, hit);
    slide({index, solid.index}, hit.axis.vector(distance));
}

}  // namespace loopgraph
