#include "core/tiled/object_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/model/text.hpp"
#include "core/tiled/custom_properties.hpp"
#include "core/tiled/shapes.hpp"

namespace loopgraph::tiled {
namespace {

using Shape = MapObject::Shape;

/// The child that says what shape an object has. A rectangle and a tile have none.
std::pair<Shape, const Element*> shapeOf(const Element& object) {
    constexpr auto names = std::to_array<std::pair<std::string_view, Shape>>({{"ellipse", Shape::Ellipse},
                                                                              {"capsule", Shape::Capsule},
                                                                              {"point", Shape::Point},
                                                                              {"polygon", Shape::Polygon},
                                                                              {"polyline", Shape::Polyline},
                                                                              {"text", Shape::Text}});
    for (const auto& [name, shape] : names) {
        if (const Element* child = object.child(name)) return {shape, child};
    }
    return {Shape::Rectangle, nullptr};
}

TileGrid::GridText textOf(const Element& text, Box box) {
    TextStyle style{.size = static_cast<double>(text.whole("pixelsize", 1, 1000, 16)),
                    .color = text.color("color").value_or(Color{}),
                    .width = text.flag("wrap") ? box.w : 0,
                    .bold = text.flag("bold")};
    if (text.text("halign") == "center") style.align = TextStyle::Align::Center;
    if (text.text("halign") == "right") style.align = TextStyle::Align::Right;
    const double height = measureText(text.content, style).y;
    if (text.text("valign") == "center") box.y += (box.h - height) / 2;
    if (text.text("valign") == "bottom") box.y += box.h - height;
    box.h = std::max(box.h, height);
    return {box, text.content, style};
}

/// `from` is the object that has the `gid`, and `templateRoot` the template that it is in, if any.
Tile readTileOfObject(const Element& from, const Element* templateRoot, TileSetReader& tileSets) {
    Tile tile = TileGrid::tileOf(
        static_cast<TileGrid::Code>(from.whole("gid", 0, std::numeric_limits<TileGrid::Code>::max(), 0)));
    const std::uint32_t given = tile.id;
    if (given == 0) return {};
    if (templateRoot) {
        const Element* tileSet = templateRoot->child("tileset");
        tile.id = tileSet ? tileSets.idOfTemplateTile(*tileSet, given) : 0;
    }
    if (!tileSetOf(*tileSets.sets, tile.id))
        from.fail(concat("No tile set has this object's tile, ", given, "."));
    return tile;
}

/// A bool property of the object, or else of its layer.
bool flagOf(std::string_view name, const MapObject& object, const MapLayer& layer, bool fallback = false) {
    return flagIn(object.properties, name).value_or(flagIn(layer.properties, name).value_or(fallback));
}

bool isSolidObject(const MapObject& object, const MapLayer& layer) {
    return flagOf("solid", object, layer, flagOf("one_way", object, layer));
}

/// The box around the tile's collision shapes, when its picture fills that box.
Box hitBoxOf(const std::vector<Box>& solids, const Sprite& sprite, const Tile& tile, const Box& picture) {
    std::vector<Point> corners;
    for (const Box& solid : solids) {
        const Box part = partOfTile(solid, sprite, tile, picture);
        corners.insert(corners.end(), {{part.x, part.y}, {part.right(), part.bottom()}});
    }
    return boxAround(corners);
}

}  // namespace

ReadObject readObject(const Element& element, Point offset, MapFiles& files, TileSetReader& tileSets) {
    files.budget.charge(element, sizeof(ReadObject) + sizeof(Object));
    const Element* templateRoot =
        element.has("template") ? &files.follow(element, "template", "template") : nullptr;
    const Element* base = templateRoot ? templateRoot->child("object") : &element;
    if (!base) templateRoot->fail("The template has no object.");
    const auto owner = [&](std::string_view attribute) { return element.has(attribute) ? &element : base; };

    ReadObject read;
    MapObject& object = read.object;
    object.id = element.whole("id", 0, std::numeric_limits<std::int32_t>::max(), 0);
    object.name = owner("name")->text("name");
    object.visible = owner("visible")->flag("visible", true);
    object.angle = angleOf(*owner("rotation"));
    object.tile = readTileOfObject(*owner("gid"), element.has("gid") ? nullptr : templateRoot, tileSets);
    read.opacity = std::clamp(owner("opacity")->number("opacity", 1), 0.0, 1.0);
    if (const auto info = tileSets.tiles.find(object.tile.id); info != tileSets.tiles.end()) {
        object.className = info->second.className;
        object.properties = inherited(info->second.properties, element, files.budget);
    }
    if (templateRoot) readInfo(*base, object, files.budget);
    readInfo(element, object, files.budget);

    const Point position{element.number("x") + offset.x, element.number("y") + offset.y};
    read.anchorY = position.y;
    Point size{std::abs(owner("width")->number("width")), std::abs(owner("height")->number("height"))};
    Point alignment;
    const auto [shape, child] = shapeOf(shapeOf(element).second ? element : *base);
    object.shape = object.tile.id != 0 ? Shape::Tile : shape;
    if (object.shape == Shape::Tile) {
        const TileSet& set = *tileSetOf(*tileSets.sets, object.tile.id);
        alignment = set.alignment;
        if (size.x == 0) size.x = set.spriteOf(object.tile.id).width();
        if (size.y == 0) size.y = set.spriteOf(object.tile.id).height();
    }
    // Tiled turns an object about its position, and the world about its middle.
    const Point middle = turned({(0.5 - alignment.x) * size.x, (0.5 - alignment.y) * size.y}, object.angle);
    object.box = {position.x + (middle.x - size.x / 2), position.y + (middle.y - size.y / 2), size.x, size.y};

    if (object.shape == Shape::Polygon || object.shape == Shape::Polyline) {
        object.points = pointsOf(*child, position, std::exchange(object.angle, 0), files.budget);
        object.box = boxAround(object.points);
    } else if (object.shape == Shape::Text) {
        object.text = child->content;
        if (object.visible) read.text = textOf(*child, object.box);
    }
    return read;
}

bool needsSpawning(const MapObject& object, const MapLayer& layer) {
    const bool collides = isSolidObject(object, layer) || flagOf("sensor", object, layer);
    return object.shape == Shape::Tile || (collides && object.box.w > 0 && object.box.h > 0);
}

ObjectId spawnObject(const ReadObject& read, const MapLayer& layer, Color tint, Blend blend,
                     const std::shared_ptr<const TileSets>& sets, Simulation& world) {
    const MapObject& from = read.object;
    Object& object = world.spawn(from.box);
    object.tag = from.className;
    object.layer = layer.layer;
    object.oneWay = flagOf("one_way", from, layer);
    object.visible = from.visible && from.shape == Shape::Tile;
    // Scenery may be sunk in the ground, and a lift must not push it about.
    object.ghost = true;
    world.setSolid(object, isSolidObject(from, layer));
    if (from.shape != Shape::Tile) {
        if (from.angle == 0) return object.id();
        // What collides is never turned, so it takes the box around the shape.
        const Point one = turned({from.box.w, from.box.h}, from.angle);
        const Point other = turned({from.box.w, -from.box.h}, from.angle);
        object.w = std::max(std::abs(one.x), std::abs(other.x));
        object.h = std::max(std::abs(one.y), std::abs(other.y));
        object.teleport({from.box.center().x - object.w / 2, from.box.center().y - object.h / 2});
        return object.id();
    }

    const TileSet& set = *tileSetOf(*sets, from.tile.id);
    const TileSet::Details& details = set.detailsOf(from.tile.id);
    object.sprite = oriented(set.spriteOf(set.shownAt(from.tile.id, 0)), from.tile);
    object.color = tint;
    object.blend = blend;
    object.opacity = read.opacity;
    object.angle = from.angle;
    Box picture = set.pictureIn(from.box, from.tile);
    // The tile set's offset turns with the object.
    const Point shift{picture.center().x - from.box.center().x, picture.center().y - from.box.center().y};
    const Point turnedShift = turned(shift, from.angle);
    picture = picture.movedBy({turnedShift.x - shift.x, turnedShift.y - shift.y});
    if (!details.solids.empty() && from.angle == 0) {
        const Box box = hitBoxOf(details.solids, set.spriteOf(from.tile.id), from.tile, picture);
        object.teleport({box.x, box.y});
        object.w = box.w;
        object.h = box.h;
    }
    if (picture != object.box()) object.picture = picture.movedBy({-object.x, -object.y});
    if (!details.frames.empty()) world.tileAnimator.add(object, {sets, &set}, from.tile.id);
    return object.id();
}

}  // namespace loopgraph::tiled
