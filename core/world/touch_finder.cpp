#include "core/world/touch_finder.hpp"

#include <algorithm>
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

bool canStop(const Object& solid, const Object& mover) {
    return solid.isSolid() && !solid.oneWay && !mover.ghost && !(solid.ghost && mover.isSolid());
}

}  // namespace

void TouchFinder::add(std::uint32_t one, std::uint32_t other, double time) {
    if (touches_.size() >= maxTouches)
        throw std::length_error(concat("More than ", maxTouches, " pairs of objects touch at once."));
    touches_.push_back({time, std::minmax(one, other)});
}

std::size_t TouchFinder::findOverlaps(std::span<Object* const> objects, std::span<const StepPath> paths,
                                      std::size_t limit) {
    for (std::uint32_t index = 0; index < objects.size(); ++index) {
        if (objects[index]->hooks().touch) listeners_.add(boundsOfPath(*objects[index], paths[index]), index);
    }
    listeners_.build();
    std::size_t tried = 0;
    for (std::uint32_t index = 0; index < objects.size() && tried <= limit; ++index) {
        const Object& one = *objects[index];
        listeners_.forEachNear(boundsOfPath(one, paths[index]), [&](std::uint32_t listener) {
            ++tried;
            // Two that both have the hook find each other.
            if (listener >= index && one.hooks().touch) return;
            one.box().overlaps(objects[listener]->box()) ? add(index, listener)
                                                         : addIfPassed(objects, paths, index, listener);
        });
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

    const auto seenFromB = [&](double time) {
        const Point corner = difference(positionAt(a, paths[one], time), positionAt(b, paths[other], time));
        return Box{corner.x, corner.y, a.w, a.h};
    };
    const Box start = seenFromB(0);
    const Point way = difference(seenFromB(1).center(), start.center());
    // Parting is no new touch, be it from the last step's or, for a new shot, from its gun.
    const Point toMiddle = difference({b.w / 2, b.h / 2}, start.center());
    const bool touchedLast = std::ranges::binary_search(
        lastTouches_, std::pair(std::min(a.id(), b.id()), std::max(a.id(), b.id())));
    if (start.overlaps({0, 0, b.w, b.h}) && (touchedLast || toMiddle.x * way.x + toMiddle.y * way.y <= 0))
        return;

    // An object too slow to tunnel can only have clipped a corner; under a pixel of that is ignored.
    const double margin = 2 * std::abs(way.x) < a.w + b.w && 2 * std::abs(way.y) < a.h + b.h ? 1 : 0;
    const SolidBox target{{margin, margin, b.w - 2 * margin, b.h - 2 * margin}};
    const auto [early, late] = std::minmax(paths[one].bendTime, paths[other].bendTime);
    double time = 0;
    for (const double end : {early, late, 1.0}) {
        const Box box = seenFromB(time);
        const Point by = difference(seenFromB(end).center(), box.center());
        const double met = collide(box, by, target).time;
        if (met <= 1 && swept(box, by).overlaps(target.box))
            return add(one, other, std::lerp(time, end, std::max(met, 0.0)));
        time = end;
    }
}

}  // namespace loopgraph
