#include "core/world/simulation.hpp"

#include <cmath>
#include <stdexcept>

#include "core/model/text.hpp"
#include "core/world/assets.hpp"

namespace loopgraph {
namespace {

/// A view that is larger than its bounds has them in its middle.
double keepWithin(double start, double size, double boundsStart, double boundsSize) {
    if (!(size < boundsSize)) return boundsStart + (boundsSize - size) / 2;
    return std::min(std::max(start, boundsStart), boundsStart + boundsSize - size);
}

/// The epsilon keeps a frame from coming a step late by rounding.
double framesIn(double seconds, const Animation& animation) {
    return std::floor(seconds * animation.fps + 1e-6);
}

}  // namespace

Object& Simulation::spawn(const Box& box) {
    if (objects_.size() >= maxObjects)
        throw std::length_error(concat("A world holds at most ", maxObjects, " objects."));
    if (freeSlots_.empty()) {
        blocks_.push_back(std::make_unique<Block>());
        for (std::size_t i = 1; i <= blockSize; ++i)
            freeSlots_.push_back(static_cast<std::uint32_t>(blocks_.size() * blockSize - i));
    }
    Object& object = *objects_.emplace_back(&slot(freeSlots_.back()));
    object.id_ = ObjectId{++spawnCount_ << slotBits | freeSlots_.back()};
    freeSlots_.pop_back();
    object.teleport({box.x, box.y});
    object.w = box.w;
    object.h = box.h;
    noteMove(object);
    return object;
}

void Simulation::remove(Object& object) {
    if (find(object.id_) != &object) return;
    setSolid(object, false);
    setBehaviour(object, nullptr, {});
    animate(object, {});
    object.removed_ = true;
    ++removedCount_;
}

Object* Simulation::find(ObjectId id) {
    if (id == ObjectId::None || slotOf(id) >= blocks_.size() * blockSize) return nullptr;
    Object& object = slot(slotOf(id));
    return object.id_ == id && !object.removed_ ? &object : nullptr;
}

const Object* Simulation::find(ObjectId id) const {
    return const_cast<Simulation*>(this)->find(id);
}

void Simulation::setSolid(Object& object, bool solid) {
    if (object.removed_) return;
    counts_.solid += solid - object.solid_;
    if (solid != std::exchange(object.solid_, solid)) object.settled_.reset();
}

void Simulation::setBehaviour(Object& object, std::shared_ptr<Behaviour> behaviour, Behaviour::Hooks hooks) {
    if (object.removed_) return;
    if (!behaviour) hooks = {};
    counts_.update += hooks.update - object.hooks_.update;
    counts_.touch += hooks.touch - object.hooks_.touch;
    counts_.touchTile += hooks.touchTile - object.hooks_.touchTile;
    counts_.afterPhysics += hooks.afterPhysics - object.hooks_.afterPhysics;
    object.hooks_ = hooks;
    if (object.behaviour_.use_count() == 1) replacedBehaviours_.push_back(std::move(object.behaviour_));
    object.behaviour_ = std::move(behaviour);
}

void Simulation::animate(Object& object, const Animation& animation) {
    if (!std::isfinite(animation.fps) || animation.fps < 0)
        throw std::invalid_argument("An animation needs a number of frames a second, 0 or more.");
    if (object.removed_ || object.animation_ == animation) return;
    counts_.animated += (animation.count > 0) - (object.animation_.count > 0);
    object.animation_ = animation;
    restartAnimation(object);
}

void Simulation::restartAnimation(Object& object) {
    object.animationStart_ = clock_;
    showFrame(object);
}

bool Simulation::hasFinishedAnimation(const Object& object) const {
    const Animation& animation = object.animation_;
    return !animation.repeats && framesIn(clock_ - object.animationStart_, animation) >= animation.count;
}

void Simulation::showFrame(Object& object) const {
    const Animation& animation = object.animation_;
    if (animation.count == 0) return;
    const auto shown =
        static_cast<std::uint64_t>(std::min(framesIn(clock_ - object.animationStart_, animation), 1e18));
    const std::uint64_t count = animation.count;
    object.sprite.frame =
        animation.first +
        static_cast<std::uint32_t>(animation.repeats ? shown % count : std::min(shown, count - 1));
}

TileGrid& Simulation::addTileMap(double tileWidth, double tileHeight) {
    if (tileMaps_.size() == maxTileMaps)
        throw std::length_error(concat("A world holds at most ", maxTileMaps, " tile maps."));
    return *tileMaps_.emplace_back(std::make_unique<TileGrid>(tileWidth, tileHeight));
}

void Simulation::beginUpdate() {
    freeRemoved();
    activeCount_ = objects_.size();
    // Backwards, so that it starts on what physics has left in the cache, and ends where physics starts.
    for (auto next = objects_.rbegin(); next != objects_.rend(); ++next)
        (*next)->previous = {(*next)->x, (*next)->y};
    if (camera.previous) camera.previous = {camera.x, camera.y};
    for (const auto& map : tileMaps_) map->settledOrigin = map->settledOrigin.value_or(map->origin);
}

void Simulation::simulate(double dt) {
    if (counts_.update > 0) callEach(&Behaviour::Hooks::update, &Behaviour::update, dt);
    physics_.step({{objects_.data(), activeCount_},
                   tileMaps_,
                   counts_.solid > 0,
                   counts_.touch > 0,
                   counts_.touchTile > 0},
                  dt);
    scans_ = 0;
    callTouches();
    if (counts_.afterPhysics > 0) callEach(&Behaviour::Hooks::afterPhysics, &Behaviour::afterPhysics, dt);
}

void Simulation::endUpdate(double dt) {
    clock_ += dt;
    tileAnimator.show(*this, clock_);
    if (counts_.animated > 0) {
        for (Object* object : objects_) showFrame(*object);
    }
    for (Object* fresh : std::span(objects_).subspan(activeCount_)) fresh->previous = {fresh->x, fresh->y};
    moveCamera(dt);
    freeRemoved();
}

void Simulation::callEach(bool Behaviour::Hooks::*wanted, void (Behaviour::*hook)(Object&, double),
                          double dt) {
    // By index, as a hook that spawns makes the list grow.
    for (std::size_t i = 0; i < activeCount_; ++i) {
        Object& object = *objects_[i];
        if (object.hooks_.*wanted) (*object.behaviour_.*hook)(object, dt);
    }
}

void Simulation::callTouches() {
    for (const TouchFinder::Touch& touch : physics_.touches()) {
        Object& a = *objects_[touch.objects.first];
        Object& b = *objects_[touch.objects.second];
        if (a.removed_ || b.removed_) continue;
        if (a.hooks_.touch) a.behaviour_->touch(a, b);
        // Even if `a` has just removed itself: a shot that bursts must still hurt.
        if (b.hooks_.touch) b.behaviour_->touch(b, a);
    }
    for (const Physics::TileTouch& touch : physics_.tileTouches()) {
        Object& object = *objects_[touch.index];
        if (object.hooks_.touchTile) object.behaviour_->touchTile(object, touch.hit);
    }
}

void Simulation::moveCamera(double dt) {
    const Point size{screen_.x / camera.zoom, screen_.y / camera.zoom};
    const Point lastSize{screen_.x / lastZoom_, screen_.y / lastZoom_};
    lastZoom_ = camera.zoom;
    const auto withinBounds = [&](Point corner) {
        if (!camera.bounds) return corner;
        return Point{keepWithin(corner.x, size.x, camera.bounds->x, camera.bounds->w),
                     keepWithin(corner.y, size.y, camera.bounds->y, camera.bounds->h)};
    };
    Point corner{camera.x, camera.y};
    if (const Object* followed = find(camera.follow)) {
        const Point middle = followed->box().center();
        const Point goal{middle.x - size.x / 2, middle.y - size.y / 2};
        if (camera.previous && camera.lag > 0) {
            if (size != lastSize) {
                // It zooms about the middle of the screen.
                const Point growth{(size.x - lastSize.x) / 2, (size.y - lastSize.y) / 2};
                corner = difference(corner, growth);
                camera.previous = withinBounds(difference(*camera.previous, growth));
            }
            const double behind = std::exp(-dt / camera.lag);
            corner = {std::lerp(goal.x, corner.x, behind), std::lerp(goal.y, corner.y, behind)};
        } else {
            corner = goal;
            // It is drawn on the same way as its object, and so jumps when that is teleported.
            if (camera.previous)
                camera.previous = withinBounds(
                    difference(goal, difference({followed->x, followed->y}, followed->previous)));
        }
    }
    corner = withinBounds(corner);
    camera.x = corner.x;
    camera.y = corner.y;
    if (!camera.previous) camera.previous = corner;
}

void Simulation::freeRemoved() {
    replacedBehaviours_.clear();
    if (removedCount_ == 0) return;
    std::erase_if(objects_, [&](Object* object) {
        if (!object->removed_) return false;
        freeSlots_.push_back(slotOf(object->id_));
        *object = {};
        return true;
    });
    removedCount_ = 0;
}

std::size_t Simulation::tileBytes() const {
    std::size_t bytes = 0;
    for (const auto& map : tileMaps_) bytes += sizeof(TileGrid) + map->bytes();
    return bytes;
}

void Simulation::addTo(Digest& digest, const Assets& assets) const {
    digest.add(background ? colorText(*background) : "", camera.x, camera.y, camera.zoom, camera.follow);
    // What is seldom used counts only where it is set, so that the hashes of stored plays hold.
    if (camera.offset != Point{}) digest.add(camera.offset.x, camera.offset.y);
    for (const auto& [number, layer] : layers)
        digest.add(number, layer.parallax.x, layer.parallax.y, layer.visible);
    for (const auto& map : tileMaps_) {
        map->addTo(digest);
        if (map->collisionLayers != 1) digest.add(map->collisionLayers);
    }
    for (const Object* object : objects_) {
        if (object->removed_) continue;
        const Object& o = *object;
        digest.add(o.id_, o.x, o.y, o.w, o.h, o.vx, o.vy, o.ax, o.ay, o.solid_, o.ghost, o.oneWay, o.ground,
                   o.tag);
        if (o.topDown) digest.add(o.topDown);
        if (o.bullet || o.collision != CollisionFilter{})
            digest.add(o.bullet, o.collision.layers, o.collision.mask);
        if (o.opacity != 1 || o.blend != Blend::Normal || o.pivot != centerPivot || o.sprite.flipDiagonal)
            digest.add(o.opacity, o.blend, o.pivot.x, o.pivot.y, o.sprite.flipDiagonal);
        digest.add(o.visible, o.round, colorText(o.color), o.layer, o.angle);
        digest.add(assets.path(o.sprite.image.id), o.sprite.frame, o.sprite.flipX, o.sprite.flipY);
    }
}

}  // namespace loopgraph
