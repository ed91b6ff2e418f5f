#pragma once

#include "core/script/properties.hpp"

namespace loopgraph::script {

/// `world.tile_map` and `world.load_map`.
int addTileMap(lua_State* lua);
int loadMap(lua_State* lua);

/// Always the same view of a map.
void pushTileMap(lua_State* lua, TileMap& map);
/// What `touch_tile` gets. Without a map, it has only the normal.
void pushTileHit(lua_State* lua, const TileHit& hit);

}  // namespace loopgraph::script
