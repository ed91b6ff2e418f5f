#pragma once

#include "core/script/lua_helpers.hpp"

// When Lua collects garbage differs from run to run, and a script could see that in its weak tables. So the
// collector runs only from here. Its ordinary steps see every `__mode` switched off, and weak entries are
// cleared only at moments that are the same in every run.

namespace loopgraph::script {

/// Each one that a script sets must be noted, as it may make a table weak.
void noteMetatable(lua_State* lua, int metatable);
/// Leaves weak tables as they are.
void collectAllGarbage(lua_State* lua);
/// Must be called only at moments that are the same in every run.
void clearWeakEntries(lua_State* lua);

}  // namespace loopgraph::script
