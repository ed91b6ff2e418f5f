#include <algorithm>

#include "core/world/simulation.hpp"

namespace loopgraph {
namespace {

Point between(Point from, Point to, double alpha) {
    // Counted back from the end, so that 1 gives exactly the end.
    return {to.x - (to.x - from.x) * (1 - alpha), to.y - (to.y - from.y) * (1 - alpha)};
}

}  // namespace

/// Draws one layer, as the camera sees it.
class Simulation::Painter {
public:
    Painter(const Simulation& world, const World::Layer& layer, DrawList& screen, double alpha)
        : screen_(screen), alpha_(alpha), zoom_(layer.parallax == Point{} ? 1 : world.camera.zoom) {
        const Point now{world.camera.x, world.camera.y};
        const Point eye = between(world.camera.previous.value_or(now), now, alpha);
        view_ = {eye.x * layer.parallax.x, eye.y * layer.parallax.y, world.screen_.x / zoom_,
                 world.screen_.y / zoom_};
    }

    void draw(const TileGrid& map) const {
        map.forEachIn(view_, [&](Cell cell, char tile) {
            const TileKind& kind = map.kindOf(tile);
            const Box box = onScreen(map.boxOf(cell));
            if (kind.sprite.image) {
                screen_.image(kind.sprite, box, kind.color.value_or(white));
            } else if (kind.color) {
                screen_.rect(box, *kind.color);
            }
        });
    }

    void draw(const Object& object) const {
        const Point corner = between(object.previous, {object.x, object.y}, alpha_);
        const Box inWorld = object.picture.value_or(Box{0, 0, object.w, object.h}).movedBy(corner);
        const double margin = object.angle == 0 ? 0 : (inWorld.w + inWorld.h) / 2;
        if (!view_.overlaps(
                {inWorld.x - margin, inWorld.y - margin, inWorld.w + 2 * margin, inWorld.h + 2 * margin}))
            return;
        const Box box = onScreen(inWorld);
        if (object.sprite.image) {
            screen_.image(object.sprite, box, object.color, object.angle);
        } else if (object.round) {
            screen_.ellipse(box, object.color, object.angle);
        } else {
            screen_.rect(box, object.color, object.angle);
        }
    }

private:
    Box onScreen(const Box& box) const {
        return {(box.x - view_.x) * zoom_, (box.y - view_.y) * zoom_, box.w * zoom_, box.h * zoom_};
    }

    DrawList& screen_;
    double alpha_;
    double zoom_;
    Box view_;
};

void Simulation::draw(DrawList& screen, double alpha) const {
    if (background) screen.rect({0, 0, screen_.x, screen_.y}, *background);

    std::vector<const Object*> shown;
    shown.reserve(order_.size());
    for (const Object* object : order_) {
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
        const auto listed = layers.find(number);
        const World::Layer layer = listed == layers.end() ? World::Layer{} : listed->second;
        const Painter painter(*this, layer, screen, alpha);
        const auto drawLayer = [&](auto& next, auto end) {
            for (; next != end && (*next)->layer == number; ++next) {
                if (layer.visible) painter.draw(**next);
            }
        };
        drawLayer(map, maps.end());
        drawLayer(object, shown.end());
    }
}

}  // namespace loopgraph
