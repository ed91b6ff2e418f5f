#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

#include "core/world/pivot.hpp"
#include "core/world/simulation.hpp"

namespace loopgraph {
namespace {

Point between(Point from, Point to, double alpha) {
    // Counted back from the end, so that 1 gives exactly the end.
    return {to.x - (to.x - from.x) * (1 - alpha), to.y - (to.y - from.y) * (1 - alpha)};
}

WorldView viewAfterStep(const World::Camera& camera) {
    return {{camera.x + camera.offset.x, camera.y + camera.offset.y}, camera.zoom};
}

}  // namespace

/// One layer, as the camera sees it in the frame that is being drawn.
class Simulation::LayerView {
public:
    LayerView(const Simulation& world, std::optional<int> number)
        : alpha_(world.alpha_), seconds_(world.clock_) {
        const auto listed = number ? world.layers.find(*number) : world.layers.end();
        static const World::Layer plain;
        const World::Layer& layer = listed == world.layers.end() ? plain : listed->second;
        isVisible = layer.visible;
        zoom_ = layer.parallax == Point{} && !layer.parallaxOrigin ? 1 : world.camera.zoom;
        const Point now{world.camera.x, world.camera.y};
        const Point eye = between(world.camera.previous.value_or(now), now, alpha_);
        view_ = {(eye.x + world.camera.offset.x) * layer.parallax.x,
                 (eye.y + world.camera.offset.y) * layer.parallax.y, world.screen_.x / zoom_,
                 world.screen_.y / zoom_};
        if (const std::optional<Point>& origin = layer.parallaxOrigin) {
            view_.x += (1 - layer.parallax.x) * (origin->x - view_.w / 2);
            view_.y += (1 - layer.parallax.y) * (origin->y - view_.h / 2);
        }
    }

    bool isVisible;

    void draw(DrawList& screen, const TileGrid& map) const {
        screen.setMode({.blend = map.blend});
        map.draw(screen, view_, zoom_, seconds_);
        screen.setMode({});
    }

    void draw(DrawList& screen, const Object& object) const {
        if (!object.visible || object.removed_) return;
        const bool isPlain =
            object.opacity == 1 && object.blend == Blend::Normal && object.pivot == centerPivot;
        isPlain ? drawPicture(screen, object, pictureOf(object)) : drawWithEffects(screen, object);
    }

    void drawWithEffects(DrawList& screen, const Object& object) const {
        screen.setMode({.opacity = object.opacity, .blend = object.blend});
        drawPicture(screen, object, pivoted(pictureOf(object), object.pivot, object.angle, object.sprite));
        screen.setMode({});
    }

    /// Inlined, so that a plain object costs no call.
    [[gnu::always_inline]] void drawPicture(DrawList& screen, const Object& object,
                                            const Box& inWorld) const {
        const double margin = (inWorld.w + inWorld.h) / 2;
        const bool isSeen = object.angle == 0
                                ? view_.overlaps(inWorld)
                                : view_.overlaps({inWorld.x - margin, inWorld.y - margin,
                                                  inWorld.w + 2 * margin, inWorld.h + 2 * margin});
        if (!isSeen) return;
        const Box box = onScreen(inWorld);
        if (object.sprite.image) {
            screen.image(object.sprite, box, object.color, object.angle);
        } else if (object.round) {
            screen.ellipse(box, object.color, object.angle);
        } else {
            screen.rect(box, object.color, object.angle);
        }
    }

    bool covers(const Object& object, Point pixel) const {
        const Box box = pivoted(pictureOf(object), object.pivot, object.angle, object.sprite);
        const Point arm = turned(difference(view().toWorld(pixel), box.center()), -object.angle);
        if (object.round && !object.sprite.image) return std::hypot(arm.x / box.w, arm.y / box.h) < 0.5;
        return Box{-box.w / 2, -box.h / 2, box.w, box.h}.contains(arm);
    }

    /// In the world, before it is turned or mirrored.
    Box pictureOf(const Object& object) const {
        return (object.picture ? *object.picture : Box{0, 0, object.w, object.h}).movedBy(cornerOf(object));
    }

    Point cornerOf(const Object& object) const {
        return between(object.previous, {object.x, object.y}, alpha_);
    }

    WorldView view() const { return {{view_.x, view_.y}, zoom_}; }
    Box onScreen(const Box& box) const { return view().toScreen(box); }

private:
    double alpha_;
    double seconds_;
    double zoom_;
    Box view_;
};

Point Simulation::toWorld(Point pixel) const {
    return viewAfterStep(camera).toWorld(pixel);
}

Point Simulation::toScreen(Point inWorld) const {
    return viewAfterStep(camera).toScreen(inWorld);
}

Box Simulation::onScreen(const Object& object) const {
    const LayerView layer(*this, object.layer);
    return layer.onScreen(Box{0, 0, object.w, object.h}.movedBy(layer.cornerOf(object)));
}

Point Simulation::onScreen(Point inWorld) const {
    return view().toScreen(inWorld);
}

WorldView Simulation::view(std::optional<int> layer) const {
    return LayerView(*this, layer).view();
}

std::vector<ObjectId> Simulation::objectsUnder(Point pixel) const {
    std::vector<std::pair<int, ObjectId>> found;
    for (const Object* object : objects_) {
        if (!object->visible || object->removed_) continue;
        const LayerView layer(*this, object->layer);
        if (layer.isVisible && layer.covers(*object, pixel)) found.emplace_back(object->layer, object->id_);
    }
    std::ranges::sort(found, std::greater<>());
    std::vector<ObjectId> ids(found.size());
    std::ranges::transform(found, ids.begin(), &std::pair<int, ObjectId>::second);
    return ids;
}

void Simulation::draw(DrawList& screen, double alpha, const std::function<void()>& drawOver) {
    alpha_ = alpha;
    if (background) screen.rect({0, 0, screen_.x, screen_.y}, *background);

    std::span<Object* const> shown = objects_;
    std::vector<Object*> byLayer;
    if (!std::ranges::is_sorted(shown, {}, &Object::layer)) {
        std::ranges::copy_if(shown, std::back_inserter(byLayer), &Object::visible);
        std::ranges::stable_sort(byLayer, {}, &Object::layer);
        shown = byLayer;
    }
    std::vector<const TileGrid*> maps;
    for (const auto& map : tileMaps_) {
        if (map->visible) maps.push_back(map.get());
    }
    std::ranges::stable_sort(maps, {}, &TileGrid::layer);

    auto object = shown.begin();
    auto map = maps.begin();
    while (object != shown.end() || map != maps.end()) {
        const bool isMapNext =
            map != maps.end() && (object == shown.end() || (*map)->layer <= (*object)->layer);
        const int number = isMapNext ? (*map)->layer : (*object)->layer;
        const LayerView view(*this, number);
        const auto drawLayer = [&](auto& next, auto end) {
            for (; next != end && (*next)->layer == number; ++next) {
                if (view.isVisible) view.draw(screen, **next);
            }
        };
        drawLayer(map, maps.end());
        drawLayer(object, shown.end());
    }
    if (drawOver) drawOver();
    screen.setMode({});
    alpha_ = 1;
}

}  // namespace loopgraph
