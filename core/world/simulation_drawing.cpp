#include <algorithm>

#include "core/world/simulation.hpp"

namespace loopgraph {
namespace {

Point between(Point from, Point to, double alpha) {
    // Counted back from the end, so that 1 gives exactly the end.
    return {to.x - (to.x - from.x) * (1 - alpha), to.y - (to.y - from.y) * (1 - alpha)};
}

}  // namespace

/// One layer, as the camera sees it in the frame that is being drawn.
class Simulation::LayerView {
public:
    LayerView(const Simulation& world, std::optional<int> number) : alpha_(world.alpha_) {
        const auto listed = number ? world.layers.find(*number) : world.layers.end();
        const World::Layer layer = listed == world.layers.end() ? World::Layer{} : listed->second;
        isVisible = layer.visible;
        zoom_ = layer.parallax == Point{} ? 1 : world.camera.zoom;
        const Point now{world.camera.x, world.camera.y};
        const Point eye = between(world.camera.previous.value_or(now), now, alpha_);
        view_ = {eye.x * layer.parallax.x, eye.y * layer.parallax.y, world.screen_.x / zoom_,
                 world.screen_.y / zoom_};
    }

    bool isVisible;

    void draw(DrawList& screen, const TileGrid& map) const {
        map.forEachIn(view_, [&](Cell cell, char tile) {
            const TileKind& kind = map.kindOf(tile);
            const Box box = onScreen(map.boxOf(cell));
            if (kind.sprite.image) {
                screen.image(kind.sprite, box, kind.color.value_or(white));
            } else if (kind.color) {
                screen.rect(box, *kind.color);
            }
        });
    }

    void draw(DrawList& screen, const Object& object) const {
        const Box inWorld = object.picture.value_or(Box{0, 0, object.w, object.h}).movedBy(cornerOf(object));
        const double margin = object.angle == 0 ? 0 : (inWorld.w + inWorld.h) / 2;
        if (!view_.overlaps(
                {inWorld.x - margin, inWorld.y - margin, inWorld.w + 2 * margin, inWorld.h + 2 * margin}))
            return;
        const Box box = onScreen(inWorld);
        if (object.sprite.image) {
            screen.image(object.sprite, box, object.color, object.angle);
        } else if (object.round) {
            screen.ellipse(box, object.color, object.angle);
        } else {
            screen.rect(box, object.color, object.angle);
        }
    }

    Point cornerOf(const Object& object) const {
        return between(object.previous, {object.x, object.y}, alpha_);
    }

    Box onScreen(const Box& box) const {
        return {(box.x - view_.x) * zoom_, (box.y - view_.y) * zoom_, box.w * zoom_, box.h * zoom_};
    }

private:
    double alpha_;
    double zoom_;
    Box view_;
};

Point Simulation::toWorld(Point pixel) const {
    return {camera.x + pixel.x / camera.zoom, camera.y + pixel.y / camera.zoom};
}

Point Simulation::toScreen(Point inWorld) const {
    return {(inWorld.x - camera.x) * camera.zoom, (inWorld.y - camera.y) * camera.zoom};
}

Box Simulation::onScreen(const Object& object) const {
    const LayerView view(*this, object.layer);
    return view.onScreen(Box{0, 0, object.w, object.h}.movedBy(view.cornerOf(object)));
}

Point Simulation::onScreen(Point inWorld) const {
    const Box box = LayerView(*this, std::nullopt).onScreen({inWorld.x, inWorld.y});
    return {box.x, box.y};
}

void Simulation::draw(DrawList& screen, double alpha, const std::function<void()>& drawOver) {
    alpha_ = alpha;
    if (background) screen.rect({0, 0, screen_.x, screen_.y}, *background);

    std::vector<const Object*> shown;
    shown.reserve(objects_.size());
    for (const Object* object : objects_) {
        if (object->visible && !object->removed_) shown.push_back(object);
    }
    if (!std::ranges::is_sorted(shown, {}, &Object::layer))
        std::ranges::stable_sort(shown, {}, &Object::layer);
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
    alpha_ = 1;
}

}  // namespace loopgraph
