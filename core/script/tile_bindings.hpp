#pragma once

#include "core/script/properties.hpp"

namespace loopgraph::script {

/// `world.tile_map` and `world.load_map`.
int addTileMap(lua_State* lua);
int loadMap(lua_State* lua);

/// Always the same view of a map.
void pushTileMap(lua_State* lua, TileMap& map);
/// The first thing that `map:get` gives: a character, or an id of Tiled's.
void pushTile(lua_State* lua, const TileMap& map, Cell cell);

}  // namespace loopgraph::script
