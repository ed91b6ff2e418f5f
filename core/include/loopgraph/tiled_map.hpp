#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "loopgraph/data.hpp"
#include "loopgraph/world.hpp"

// What Services::loadMap() tells of a map that was made in Tiled. docs/maps.md has the rules.

namespace loopgraph {

/// What a designer can attach to a map, a layer, an object or a tile.
struct MapInfo {
    std::string className;
    Data properties{Data::Fields{}};
};

struct MapObject : MapInfo {
    enum class Shape : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text, Tile };

    std::int64_t id = 0;  ///< Tiled's, which a property of the type `object` holds.
    std::string name;
    Shape shape = Shape::Rectangle;
    Box box;           ///< In the world, before it is turned.
    double angle = 0;  ///< Radians, clockwise, about the middle of the box.
    bool visible = true;
    std::vector<Point> points;  ///< Of a polygon or polyline: in the world, and already turned.
    std::string text;
    Tile tile;
    ObjectId object = ObjectId::None;  ///< What was spawned for it, if it is a tile or solid.
};

struct MapLayer : MapInfo {
    enum class Kind : std::uint8_t { Tiles, Objects, Image };

    std::string name;
    std::string group;  ///< The names of the groups that it is in, with `/` between them.
    Kind kind = Kind::Tiles;
    int layer = 0;             ///< Its number among the world's layers.
    TileMap* tiles = nullptr;  ///< Null for objects. An image is the one tile of its map.
    std::vector<MapObject> objects;
};

struct TiledMap : MapInfo {
    Box bounds;  ///< Of an infinite map, the box around its tiles.
    Point tileSize;
    std::vector<MapLayer> layers;            ///< From the back to the front, without the groups.
    std::map<std::uint32_t, MapInfo> tiles;  ///< Those with a class or properties, by their id.

    /// The first of that name. Null if there is none.
    const MapLayer* layer(std::string_view name) const {
        const auto found = std::ranges::find(layers, name, &MapLayer::name);
        return found == layers.end() ? nullptr : &*found;
    }
};

}  // namespace loopgraph
