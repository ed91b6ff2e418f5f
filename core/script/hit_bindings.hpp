#pragma once

#include "core/script/lua_helpers.hpp"
#include "loopgraph/world.hpp"

// What a ray or an object has hit, as a table.

namespace loopgraph::script {

void pushTileHit(lua_State* lua, const TileHit& hit);

/// `world.raycast`.
int raycast(lua_State* lua);

}  // namespace loopgraph::script
