// `world.load_map`: what a Tiled map holds, as plain tables.

#include <array>

#include "core/script/objects.hpp"
#include "core/script/tile_bindings.hpp"
#include "core/world/simulation.hpp"

namespace loopgraph::script {
namespace {

/// Of the table on top of the stack.
template <class Type>
void putField(lua_State* lua, const char* name, const Type& value) {
    push(lua, value);
    lua_setfield(lua, -2, name);
}

void putText(lua_State* lua, const char* name, std::string_view text) {
    putField(lua, name, text);
}

void appendTo(lua_State* lua, int list) {
    lua_rawseti(lua, list, static_cast<lua_Integer>(lua_rawlen(lua, list)) + 1);
}

void pushMapInfo(lua_State* lua, const MapInfo& info) {
    lua_newtable(lua);
    putText(lua, "class", info.className);
    putField(lua, "properties", info.properties);
}

void pushMapObject(lua_State* lua, const MapObject& object, int layer) {
    constexpr std::array shapes{"rectangle", "ellipse",  "capsule", "point",
                                "polygon",   "polyline", "text",    "tile"};
    pushMapInfo(lua, object);
    putField(lua, "id", object.id);
    putText(lua, "name", object.name);
    putText(lua, "shape", shapes[static_cast<std::size_t>(object.shape)]);
    putField(lua, "x", object.box.x);
    putField(lua, "y", object.box.y);
    putField(lua, "w", object.box.w);
    putField(lua, "h", object.box.h);
    putField(lua, "angle", object.angle);
    putField(lua, "visible", object.visible);
    putField(lua, "layer", layer);
    if (object.shape == MapObject::Shape::Text) putText(lua, "text", object.text);
    if (object.shape == MapObject::Shape::Tile) putField(lua, "tile", object.tile.id);
    if (!object.points.empty()) {
        lua_newtable(lua);
        for (const Point point : object.points) {
            lua_createtable(lua, 0, 2);
            putField(lua, "x", point.x);
            putField(lua, "y", point.y);
            appendTo(lua, -2);
        }
        lua_setfield(lua, -2, "points");
    }
    if (Object* spawned = writableWorld(lua).find(object.object)) {
        adoptObject(lua, *spawned);
        putText(lua, "name", object.name);
        lua_getfield(lua, -2, "properties");
        lua_setfield(lua, -2, "properties");
        lua_setfield(lua, -2, "object");
    }
}

/// Its objects also go into the list at `allObjects`.
void pushMapLayer(lua_State* lua, const MapLayer& layer, int allObjects) {
    constexpr std::array kinds{"tiles", "objects", "image"};
    pushMapInfo(lua, layer);
    putText(lua, "name", layer.name);
    putText(lua, "group", layer.group);
    putText(lua, "kind", kinds[static_cast<std::size_t>(layer.kind)]);
    putField(lua, "layer", layer.layer);
    if (layer.tiles) {
        pushTileMap(lua, *layer.tiles);
        lua_setfield(lua, -2, "tiles");
    }
    lua_newtable(lua);
    for (const MapObject& object : layer.objects) {
        pushMapObject(lua, object, layer.layer);
        lua_pushvalue(lua, -1);
        appendTo(lua, allObjects);
        appendTo(lua, -2);
    }
    lua_setfield(lua, -2, "objects");
}

std::size_t tileBytesOf(const World& world) {
    std::size_t bytes = 0;
    for (const auto& map : static_cast<const Simulation&>(world).tileMaps())
        bytes += sizeof(TileGrid) + map->bytes();
    return bytes;
}

}  // namespace

int loadMap(lua_State* lua) {
    Services& loop = writableLoop(lua, "load a map");
    const std::size_t bytesBefore = tileBytesOf(loop.world());
    const TiledMap map = loop.loadMap(StackValue{lua, 1, "path"}.text(),
                                      StackValue{lua, 2, "first_layer"}.as<std::optional<int>>());
    lua_newtable(lua);
    const int objects = lua_gettop(lua);
    pushMapInfo(lua, map);
    putField(lua, "bounds", map.bounds);
    putField(lua, "tile_w", static_cast<int>(map.tileSize.x));
    putField(lua, "tile_h", static_cast<int>(map.tileSize.y));

    lua_newtable(lua);
    const int layers = lua_gettop(lua);
    for (const MapLayer& layer : map.layers) {
        pushMapLayer(lua, layer, objects);
        if (map.layer(layer.name) == &layer) {
            pushText(lua, layer.name);
            lua_pushvalue(lua, -2);
            lua_rawset(lua, layers);
        }
        appendTo(lua, layers);
    }
    lua_setfield(lua, -2, "layers");
    lua_pushvalue(lua, objects);
    lua_setfield(lua, -2, "objects");

    lua_newtable(lua);
    for (const auto& [id, info] : map.tiles) {
        pushMapInfo(lua, info);
        lua_rawseti(lua, -2, id);
    }
    lua_setfield(lua, -2, "tiles");
    // Last, as it may raise an error, and no object must be left that the script does not know.
    Sandbox::of(lua).charge(lua, tileBytesOf(loop.world()) - bytesBefore);
    return 1;
}

}  // namespace loopgraph::script
