// `world.load_map`: what a Tiled map holds, as plain tables.

#include <array>

#include "core/script/objects.hpp"
#include "core/script/tile_bindings.hpp"
#include "core/world/simulation.hpp"

namespace loopgraph::script {
namespace {

void pushMapInfo(lua_State* lua, const MapInfo& info) {
    lua_newtable(lua);
    putField(lua, "class", info.className);
    putField(lua, "properties", info.properties);
}

void pushMapObject(lua_State* lua, const MapObject& object, int layer) {
    constexpr std::array shapes{"rectangle", "ellipse",  "capsule", "point",
                                "polygon",   "polyline", "text",    "tile"};
    pushMapInfo(lua, object);
    putField(lua, "id", object.id);
    putField(lua, "name", object.name);
    putField(lua, "shape", shapes[static_cast<std::size_t>(object.shape)]);
    putField(lua, "x", object.box.x);
    putField(lua, "y", object.box.y);
    putField(lua, "w", object.box.w);
    putField(lua, "h", object.box.h);
    putField(lua, "angle", object.angle);
    putField(lua, "visible", object.visible);
    putField(lua, "layer", layer);
    if (object.shape == MapObject::Shape::Text) putField(lua, "text", object.text);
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
        putField(lua, "name", object.name);
        lua_getfield(lua, -2, "properties");
        lua_setfield(lua, -2, "properties");
        lua_setfield(lua, -2, "object");
    }
}

/// Its objects also go into the list at `allObjects`.
void pushMapLayer(lua_State* lua, const MapLayer& layer, int allObjects) {
    constexpr std::array kinds{"tiles", "objects", "image"};
    pushMapInfo(lua, layer);
    putField(lua, "name", layer.name);
    putField(lua, "group", layer.group);
    putField(lua, "kind", kinds[static_cast<std::size_t>(layer.kind)]);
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

/// Of the list at that index. Old maps have no ids, and 0 is what a reference to no object holds.
void pushObjectsById(lua_State* lua, int objects) {
    lua_newtable(lua);
    for (lua_Integer at = 1; lua_rawgeti(lua, objects, at) != LUA_TNIL; ++at) {
        lua_getfield(lua, -1, "id");
        const lua_Integer id = lua_tointeger(lua, -1);
        lua_pop(lua, 1);
        id == 0 ? lua_pop(lua, 1) : lua_rawseti(lua, -2, id);
    }
    lua_pop(lua, 1);
}

}  // namespace

int loadMap(lua_State* lua) {
    Services& loop = writableLoop(lua, "load a map");
    const auto& world = static_cast<const Simulation&>(loop.world());
    const std::size_t bytesBefore = world.tileBytes();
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
    pushObjectsById(lua, objects);
    lua_setfield(lua, -2, "objects_by_id");

    lua_newtable(lua);
    for (const auto& [id, info] : map.tiles) {
        pushMapInfo(lua, info);
        lua_rawseti(lua, -2, id);
    }
    lua_setfield(lua, -2, "tiles");
    // Last, as it may raise an error, and no object must be left that the script does not know.
    Sandbox::of(lua).charge(lua, world.tileBytes() - bytesBefore);
    return 1;
}

}  // namespace loopgraph::script
