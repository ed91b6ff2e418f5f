#include "core/world/tile_set.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace loopgraph {
namespace {

/// The part of a sprite that an animation of tiles sets.
auto sourceOf(Sprite& sprite) {
    return std::tie(sprite.image, sprite.left, sprite.top, sprite.frameWidth, sprite.frameHeight,
                    sprite.frame);
}

}  // namespace

const TileSet::Details& TileSet::detailsOf(std::uint32_t id) const {
    static const Details plain;
    const auto found = details.find(id);
    return found == details.end() ? plain : found->second;
}

Sprite TileSet::spriteOf(std::uint32_t id) const {
    if (!sheet.image) return detailsOf(id).sprite;
    const std::uint32_t index = id - firstId;
    if (index >= count) return {};
    Sprite sprite = sheet;
    sprite.left = static_cast<std::uint16_t>(sheet.left + index % columns * (sheet.frameWidth + spacing));
    sprite.top = static_cast<std::uint16_t>(sheet.top + index / columns * (sheet.frameHeight + spacing));
    return sprite;
}

std::uint32_t TileSet::shownAt(std::uint32_t id, double seconds) const {
    const std::vector<AnimationFrame>& frames = detailsOf(id).frames;
    if (frames.empty()) return id;
    // The epsilon keeps a frame from coming a step late by rounding.
    const double time = std::fmod(seconds * 1000 + 1e-3, frames.back().end);
    return std::ranges::upper_bound(frames, time, {}, &AnimationFrame::end)->id;
}

Box TileSet::pictureIn(const Box& box, const Tile& tile) const {
    const Sprite sprite = spriteOf(tile.id);
    Point scale{box.w / sprite.width(), box.h / sprite.height()};
    if (keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
    Point size{sprite.width() * scale.x, sprite.height() * scale.y};
    Box frame = box.movedBy({offset.x * scale.x, offset.y * scale.y});
    if (tile.flipDiagonal) {
        frame = {frame.x, frame.bottom() - frame.w, frame.h, frame.w};
        size = {size.y, size.x};
    }
    return {frame.x + (frame.w - size.x) / 2, frame.y + (frame.h - size.y) / 2, size.x, size.y};
}

const TileSet* tileSetOf(const TileSets& sets, std::uint32_t id) {
    const auto next = std::ranges::upper_bound(sets, id, {}, &TileSet::firstId);
    if (next == sets.begin()) return nullptr;
    const TileSet& set = next[-1];
    return set.spriteOf(id).image ? &set : nullptr;
}

Sprite oriented(Sprite sprite, const Tile& tile) {
    sprite.flipX = tile.flipX;
    sprite.flipY = tile.flipY;
    sprite.flipDiagonal = tile.flipDiagonal;
    return sprite;
}

Box partOfTile(Box part, const Sprite& sprite, const Tile& tile, const Box& picture) {
    Point size{static_cast<double>(sprite.width()), static_cast<double>(sprite.height())};
    if (tile.flipDiagonal) {
        part = {part.y, part.x, part.h, part.w};
        size = {size.y, size.x};
    }
    if (tile.flipX) part.x = size.x - part.right();
    if (tile.flipY) part.y = size.y - part.bottom();
    const Point scale{picture.w / size.x, picture.h / size.y};
    return {picture.x + part.x * scale.x, picture.y + part.y * scale.y, part.w * scale.x, part.h * scale.y};
}

Color tinted(Color color, Color tint) {
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {times(color.red, tint.red), times(color.green, tint.green), times(color.blue, tint.blue),
            times(color.alpha, tint.alpha)};
}

void TileAnimator::add(const Object& object, std::shared_ptr<const TileSet> set, std::uint32_t id) {
    animated_.push_back({object.id(), std::move(set), id, object.sprite});
}

void TileAnimator::show(World& world, double seconds) {
    for (Animated& entry : animated_) {
        Object* object = world.find(entry.object);
        if (!object || object->animation().count > 0 || sourceOf(object->sprite) != sourceOf(entry.shown)) {
            entry.set.reset();
            continue;
        }
        entry.shown = entry.set->spriteOf(entry.set->shownAt(entry.id, seconds));
        sourceOf(object->sprite) = sourceOf(entry.shown);
    }
    std::erase_if(animated_, [](const Animated& entry) { return !entry.set; });
}

}  // namespace loopgraph
