#include "core/world/touch_finder.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "core/model/text.hpp"
#include "core/world/collision.hpp"

namespace loopgraph {
namespace {

constexpr std::size_t maxTouches = 10'000'000;

Point positionAt(const Object& object, const StepPath& path, double time) {
    const bool isEarly = time < path.bendTime;
    const Point from = isEarly || path.bendTime == 0 ? path.start : path.bend;
    const Point to = isEarly ? path.bend : Point{object.x, object.y};
    const double share = time == 1 ? 1
                         : isEarly ? time / path.bendTime
                                   : (time - path.bendTime) / (1 - path.bendTime);
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

/// Neither x nor y turns back at a bend, so the start and the end span the whole path.
Box boundsOfPath(const Object& object, const StepPath& path) {
    return swept(object.box(), difference(path.start, {object.x, object.y}));
}

/// The box of `a` at that time, from the corner of `b`.
Box seenFrom(const Object& b, const StepPath& pathOfB, const Object& a, const StepPath& pathOfA,
             double time) {
    const Point corner = difference(positionAt(a, pathOfA, time), positionAt(b, pathOfB, time));
    return {corner.x, corner.y, a.w, a.h};
}

/// When they first overlap by more than the margin.
std::optional<double> meetingTime(const Object& a, const StepPath& pathOfA, const Object& b,
                                  const StepPath& pathOfB, double margin) {
    const SolidBox target{{margin, margin, b.w - 2 * margin, b.h - 2 * margin}};
    const auto [early, late] = std::minmax(pathOfA.bendTime, pathOfB.bendTime);
    double time = 0;
    for (const double end : {early, late, 1.0}) {
        const Box box = seenFrom(b, pathOfB, a, pathOfA, time);
        const Point by = difference(seenFrom(b, pathOfB, a, pathOfA, end).center(), box.center());
        const double met = collide(box, by, target).time;
        if (met <= 1 && swept(box, by).overlaps(target.box)) return std::lerp(time, end, std::max(met, 0.0));
        time = end;
    }
    return std::nullopt;
}

bool canStop(const Object& solid, const Object& mover) {
    return solid.isSolid() && !solid.oneWay && !mover.ghost && !(solid.ghost && mover.isSolid());
}

}  // namespace

void TouchFinder::add(std::uint32_t one, std::uint32_t other, double time) {
    if (touches_.size() >= maxTouches)
        throw std::length_error(concat("More than ", maxTouches, " pairs of objects touch at once."));
    touches_.push_back({time, std::minmax(one, other)});
}

std::span<const TouchFinder::ListenerGroup> TouchFinder::groupListeners(std::span<Object* const> objects,
                                                                        std::span<const StepPath> paths) {
    std::size_t used = 0;
    for (std::uint32_t index = 0; index < objects.size(); ++index) {
        const Object& listener = *objects[index];
        if (!listener.hooks().touch || listener.collision.meetsNothing()) continue;
        std::size_t at = 0;
        while (at < used && at + 1 < groups_.size() && groups_[at].filter != listener.collision) ++at;
        if (at == used) groups_[used++].filter = {0, 0};
        groups_[at].filter.layers |= listener.collision.layers;
        groups_[at].filter.mask |= listener.collision.mask;
        groups_[at].tree.add(boundsOfPath(listener, paths[index]), index);
    }
    for (std::size_t at = 0; at < used; ++at) groups_[at].tree.build();
    return {groups_.data(), used};
}

std::size_t TouchFinder::findOverlaps(std::span<Object* const> objects, std::span<const StepPath> paths,
                                      std::size_t limit) {
    std::size_t tried = 0;
    const auto tryPair = [&](std::uint32_t index, std::uint32_t listener) {
        ++tried;
        const Object& one = *objects[index];
        // Two that both have the hook find each other.
        if (listener >= index && one.hooks().touch) return;
        const Object& other = *objects[listener];
        if (!one.collision.meets(other.collision)) return;
        if (!one.box().overlaps(other.box())) return addIfPassed(objects, paths, index, listener);
        const bool isTimed = one.bullet || other.bullet;
        add(index, listener,
            isTimed ? meetingTime(one, paths[index], other, paths[listener], 0).value_or(1) : 1);
    };
    for (const ListenerGroup& group : groupListeners(objects, paths)) {
        const CollisionFilter filter = group.filter;
        for (std::uint32_t index = 0; index < objects.size() && tried <= limit; ++index) {
            if (!objects[index]->collision.meets(filter)) continue;
            group.tree.forEachNear(boundsOfPath(*objects[index], paths[index]),
                                   [&](std::uint32_t listener) { tryPair(index, listener); });
        }
    }
    std::ranges::sort(touches_, {}, [](const Touch& touch) { return std::pair(touch.objects, touch.time); });
    const auto isSamePair = [](const Touch& a, const Touch& b) { return a.objects == b.objects; };
    touches_.erase(std::unique(touches_.begin(), touches_.end(), isSamePair), touches_.end());
    lastTouches_.clear();
    for (const Touch& touch : touches_)
        lastTouches_.emplace_back(objects[touch.objects.first]->id(), objects[touch.objects.second]->id());
    if (!std::ranges::is_sorted(touches_)) std::ranges::sort(touches_);
    return tried;
}

void TouchFinder::addIfPassed(std::span<Object* const> objects, std::span<const StepPath> paths,
                              std::uint32_t one, std::uint32_t other) {
    const Object& a = *objects[one];
    const Object& b = *objects[other];
    // Physics has reported those, if they met.
    if (canStop(a, b) || canStop(b, a)) return;

    const Box start = seenFrom(b, paths[other], a, paths[one], 0);
    const Point way = difference(seenFrom(b, paths[other], a, paths[one], 1).center(), start.center());
    // Parting is no new touch, be it from the last step's or, for a new shot, from its gun.
    const Point toMiddle = difference({b.w / 2, b.h / 2}, start.center());
    const bool touchedLast = std::ranges::binary_search(
        lastTouches_, std::pair(std::min(a.id(), b.id()), std::max(a.id(), b.id())));
    if (start.overlaps({0, 0, b.w, b.h}) && (touchedLast || toMiddle.x * way.x + toMiddle.y * way.y <= 0))
        return;

    // An object too slow to tunnel can only have clipped a corner; under a pixel of that is ignored.
    const double margin = 2 * std::abs(way.x) < a.w + b.w && 2 * std::abs(way.y) < a.h + b.h ? 1 : 0;
    if (const auto time = meetingTime(a, paths[one], b, paths[other], margin)) add(one, other, *time);
}

}  // namespace loopgraph
