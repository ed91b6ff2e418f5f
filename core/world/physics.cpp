#include "core/world/physics.hpp"

#include <cmath>
#include <stdexcept>
#include <tuple>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::uint32_t noObject = ~0U;
constexpr std::size_t mostTouches = 10'000'000;
constexpr std::size_t mostContacts = 50'000'000;

/// When, as a share of the way, a moving stretch of one axis overlaps a still one.
struct Window {
    double enter = -HUGE_VAL;
    double leave = HUGE_VAL;
};

Window windowOf(double start, double end, double by, double otherStart, double otherEnd) {
    if (by == 0) {
        const bool overlaps = start + Box::hair < otherEnd && otherStart + Box::hair < end;
        return overlaps ? Window{} : Window{HUGE_VAL, -HUGE_VAL};
    }
    const double gap = by > 0 ? otherStart - end : start - otherEnd;
    const double across = by > 0 ? otherEnd - start : end - otherStart;
    const double speed = std::abs(by);
    return {std::abs(gap) <= Box::hair ? 0 : gap / speed, (across - Box::hair) / speed};
}

[[noreturn]] void refuseCrowd() {
    throw std::length_error(concat("Too many objects lie on each other or on tiles: a step handles at most ",
                                   mostContacts, " contacts."));
}

Point accelerate(Object& object, double dt) {
    object.vx += object.ax * dt;
    object.vy += object.ay * dt;
    return {object.vx * dt, object.vy * dt};
}

void shift(Object& object, Point by) {
    object.x += by.x;
    object.y += by.y;
}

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

}  // namespace

struct Physics::Hit {
    double time = HUGE_VAL;  // As a share of the way.
    bool isCorner = false;
    bool isSideways = false;
    std::uint32_t index = noObject;
    Point by;
    double stop = 0;  // The mover's x, if sideways; else its y.

    bool happened() const { return time <= 1; }

    /// A face counts before a corner, or the seams of a floor or a wall would catch what slides along it.
    auto rank() const { return std::tuple(time, isCorner, isSideways, index); }

    /// Takes that obstacle's place if it comes first.
    void consider(const Box& box, const Box& obstacle, bool oneWay, std::uint32_t obstacleIndex) {
        const Window x = windowOf(box.x, box.right(), by.x, obstacle.x, obstacle.right());
        const Window y = windowOf(box.y, box.bottom(), by.y, obstacle.y, obstacle.bottom());
        Hit hit{std::max(x.enter, y.enter), x.enter == y.enter, x.enter > y.enter, obstacleIndex, by};
        // What is thinner than a hair leaves as it enters, which must still count on the axis of the blow.
        const double leave = hit.isSideways ? y.leave : x.leave;
        if (!(hit.time >= 0 && hit.time <= 1 && hit.time < leave)) return;
        if (oneWay && (hit.isSideways || by.y < 0)) return;
        if (hit.isSideways) {
            hit.stop = by.x > 0 ? obstacle.x - box.w : obstacle.right();
        } else {
            hit.stop = by.y > 0 ? obstacle.y - box.h : obstacle.bottom();
        }
        if (hit.rank() < rank()) *this = hit;
    }
};

void Physics::step(const Scene& scene, double dt) {
    scene_ = scene;
    touches_.clear();
    contacts_ = 0;
    const bool hasObstacles = scene.hasSolids || !scene.tileMaps.empty();
    // When the last obstacle has gone, one more full pass clears what objects know of being blocked.
    if (std::exchange(hadObstacles_, hasObstacles) || hasObstacles) {
        shifts_.clear();
        indexSolids(dt);
        if (scene.hasSolids) moveAll(true, dt);
        moveAll(false, dt);
    } else {
        drift(scene.objects, dt);
    }
    if (scene.hasTouchHooks) findOverlaps();
}

void Physics::indexSolids(double dt) {
    for (std::uint32_t index = 0; scene_.hasSolids && index < scene_.objects.size(); ++index) {
        const Object& solid = object(index);
        if (!solid.isSolid()) continue;
        const Point by{(solid.vx + solid.ax * dt) * dt, (solid.vy + solid.ay * dt) * dt};
        if (by == Point{}) {
            stillSolids_.add(solid.box(), index);
        } else {
            movingSolids_.add(swept(solid.box(), by), index);
        }
    }
    stillSolids_.build();
    movingSolids_.build();
}

void Physics::moveAll(bool solid, double dt) {
    for (std::uint32_t index = 0; index < scene_.objects.size(); ++index) {
        if (object(index).isSolid() == solid && !object(index).isRemoved()) move(index, dt);
    }
}

void Physics::move(std::uint32_t index, double dt) {
    Object& mover = object(index);
    const Point from{mover.x, mover.y};
    const ObjectId ground = std::exchange(mover.ground, ObjectId::None);
    const Point by = accelerate(mover, dt);
    mover.blocked = {};
    if (mover.ghost) {
        shift(mover, by);
    } else {
        if (!mover.isSolid() && !shifts_.empty()) {
            carry(index, ground);
            push(index, from);
        }
        const Sides stopped = slide(index, by, noObject);
        if (stopped.left || stopped.right) mover.vx = 0;
        if (stopped.up || stopped.down) mover.vy = 0;
    }
    if (mover.isSolid() && from != Point{mover.x, mover.y})
        shifts_.push_back({index, mover.id(), {mover.x - from.x, mover.y - from.y}});
}

void Physics::carry(std::uint32_t index, ObjectId ground) {
    const auto carrier = std::ranges::lower_bound(shifts_, ground, {}, &Shift::id);
    if (carrier == shifts_.end() || carrier->id != ground) return;
    // The body may have put it elsewhere since it landed.
    const Box before = object(carrier->index).box().movedBy({-carrier->by.x, -carrier->by.y});
    const Box rider = object(index).box();
    if (std::abs(rider.bottom() - before.y) <= Box::hair && rider.x < before.right() &&
        before.x < rider.right())
        slide(index, carrier->by, carrier->index);
}

void Physics::push(std::uint32_t index, Point from) {
    Object& mover = object(index);
    const Box start{from.x, from.y, mover.w, mover.h};
    pushers_.clear();
    movingSolids_.forEachNear(start, [&](std::uint32_t solid) {
        countContact();
        pushers_.push_back(solid);
    });
    std::ranges::sort(pushers_);
    for (const std::uint32_t solid : pushers_) {
        const auto moved = std::ranges::lower_bound(shifts_, solid, {}, &Shift::index);
        if (moved == shifts_.end() || moved->index != solid) continue;
        // As the solid sees it, the object has come the other way.
        const Box now = object(solid).box();
        Hit hit{.by = {-moved->by.x, -moved->by.y}};
        hit.consider(start.movedBy(moved->by), now, object(solid).oneWay, solid);
        if (!hit.happened()) continue;
        const Point by = hit.isSideways ? Point{hit.stop - mover.x, 0} : Point{0, hit.stop - mover.y};
        if (by.x * moved->by.x + by.y * moved->by.y <= 0) continue;
        noteBlock(index, hit);
        slide(index, by, solid);
    }
}

Sides Physics::slide(std::uint32_t index, Point by, std::uint32_t ignored) {
    Object& mover = object(index);
    Sides stopped;
    while (by != Point{}) {
        const Hit hit = firstHit(index, by, ignored);
        if (!hit.happened()) {
            shift(mover, by);
            break;
        }
        noteBlock(index, hit);
        if (hit.isSideways) {
            (by.x > 0 ? stopped.right : stopped.left) = true;
            mover.x = hit.stop;
            mover.y += by.y * hit.time;
            by = {0, by.y * (1 - hit.time)};
        } else {
            (by.y > 0 ? stopped.down : stopped.up) = true;
            mover.x += by.x * hit.time;
            mover.y = hit.stop;
            by = {by.x * (1 - hit.time), 0};
        }
    }
    return stopped;
}

Physics::Hit Physics::firstHit(std::uint32_t index, Point by, std::uint32_t ignored) {
    const Box box = object(index).box();
    Hit hit{.by = by};
    if (!std::isfinite(box.right() + box.bottom() + by.x + by.y)) return hit;
    const auto considerSolid = [&](std::uint32_t solid) {
        countContact();
        if (solid != index && solid != ignored)
            hit.consider(box, object(solid).box(), object(solid).oneWay, solid);
    };
    // A long way is searched piece by piece, as the box round all of it would hold much that is far from it.
    const int pieces = 1 + static_cast<int>(std::min((std::abs(by.x) + std::abs(by.y)) / 128, 63.0));
    const Point piece{by.x / pieces, by.y / pieces};
    for (int i = 0; i < pieces && hit.time * pieces >= i; ++i) {
        const Box reach = swept(box.movedBy({piece.x * i, piece.y * i}), piece);
        stillSolids_.forEachNear(reach, considerSolid);
        movingSolids_.forEachNear(reach, considerSolid);
        for (const auto& map : scene_.tileMaps) {
            map->forEachIn(reach, [&](Cell cell, char tile) {
                countContact();
                const TileKind& kind = map->kindOf(tile);
                if (kind.solid) hit.consider(box, map->boxOf(cell), kind.oneWay, noObject);
            });
        }
    }
    return hit;
}

void Physics::noteBlock(std::uint32_t index, const Hit& hit) {
    Object& mover = object(index);
    Sides& sides = mover.blocked;
    (hit.isSideways ? (hit.by.x > 0 ? sides.right : sides.left) : (hit.by.y > 0 ? sides.down : sides.up)) =
        true;
    if (hit.index == noObject) return;
    const Object& solid = object(hit.index);
    if (!hit.isSideways && hit.by.y > 0) mover.ground = solid.id();
    if (mover.hooks().touch || solid.hooks().touch) touches_.emplace_back(std::minmax(index, hit.index));
}

void Physics::countContact() {
    if (++contacts_ > mostContacts) refuseCrowd();
}

void Physics::findOverlaps() {
    const auto count = static_cast<std::uint32_t>(scene_.objects.size());
    for (std::uint32_t index = 0; index < count; ++index) {
        if (object(index).hooks().touch) touchers_.add(object(index).box(), index);
    }
    touchers_.build();
    for (std::uint32_t index = 0; index < count; ++index) {
        const Object& one = object(index);
        touchers_.forEachNear(one.box(), [&](std::uint32_t toucher) {
            countContact();
            // Two that both have the hook find each other.
            const bool isNew = toucher < index || !one.hooks().touch;
            if (!isNew || !one.box().overlaps(object(toucher).box())) return;
            if (touches_.size() >= mostTouches)
                throw std::length_error(
                    concat("More than ", mostTouches, " pairs of objects touch at once."));
            touches_.emplace_back(std::minmax(index, toucher));
        });
    }
    std::ranges::sort(touches_);
    touches_.erase(std::unique(touches_.begin(), touches_.end()), touches_.end());
}

}  // namespace loopgraph
