#pragma once

#include "core/script/kept_table.hpp"
#include "core/script/lua_helpers.hpp"

// In each Lua state, a KeptTable is represented by a proxy: an empty table with a metatable.

namespace loopgraph::script {

/// Null unless the value is such a proxy.
KeptTable* keptTableAt(lua_State* lua, int index);

/// Pushes the key that follows the one at that index, and its value, unless it was the last.
bool pushKeptEntryAfter(lua_State* lua, const KeptTable& table, int key);
/// `next`, for a proxy.
int nextOfKept(lua_State* lua);

/// Nil if no loop keeps it.
void pushKept(lua_State* lua, std::string_view name);

/// Raises the error for a value that is not plain data.
[[noreturn]] void refuseAsData(lua_State* lua, int index);

}  // namespace loopgraph::script
