#include "core/script/hit_bindings.hpp"

#include "core/script/objects.hpp"
#include "core/script/tile_bindings.hpp"

namespace loopgraph::script {
namespace {

constexpr std::array rayProperties{
    layersField<&RayFilter::mask>("mask"),
    Property{
        "except", nullptr,
        [](const StackValue& given, void* filter) { read(given, static_cast<RayFilter*>(filter)->except); }},
    field<&RayFilter::solidOnly>("solid_only"),
};
constexpr PropertySet rayType{"ray", rayProperties};

template <class Type>
void setFieldOfHit(lua_State* lua, const char* name, Type value) {
    push(lua, value);
    lua_setfield(lua, -2, name);
}

}  // namespace

void pushTileHit(lua_State* lua, const TileHit& hit) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    lua_createtable(lua, 0, 8);
    setFieldOfHit(lua, "normal_x", hit.normal.x);
    setFieldOfHit(lua, "normal_y", hit.normal.y);
    if (!hit.map) return;
    setFieldOfHit(lua, "column", hit.cell.column);
    setFieldOfHit(lua, "row", hit.cell.row);
    pushTileMap(lua, *hit.map);
    lua_setfield(lua, -2, "map");
    pushTile(lua, *hit.map, hit.cell);
    lua_setfield(lua, -2, "tile");
}

int raycast(lua_State* lua) {
    const Point from = pointArguments(lua, 1);
    const Point to = pointArguments(lua, 3);
    RayFilter filter;
    readOptions({lua, 5, "options"}, rayType, &filter);
    const std::optional<RayHit> hit = readableLoop(lua).world().raycast(from, to, filter);
    if (!hit) return returnNil(lua);
    pushTileHit(lua, {hit->map, hit->cell, hit->normal});
    setFieldOfHit(lua, "x", hit->point.x);
    setFieldOfHit(lua, "y", hit->point.y);
    setFieldOfHit(lua, "distance", hit->distance);
    setFieldOfHit(lua, "object", hit->object);
    return 1;
}

}  // namespace loopgraph::script
