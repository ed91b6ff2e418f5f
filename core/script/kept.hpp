#pragma once

#include "core/script/lua.hpp"

namespace loopgraph::script {

/// A table that several Lua states share. In each, an empty table with a metatable stands for it.
class KeptTable;

/// Null unless the value stands for one.
KeptTable* keptTableAt(lua_State* lua, int index);

/// `next`, for such a table.
int nextOfKept(lua_State* lua);

/// Nil if no loop keeps it.
void pushKept(lua_State* lua, std::string_view name);

/// Raises the error for a value that is no plain data.
[[noreturn]] void refuseAsData(lua_State* lua, int index);

/// Raises an error if tables lie too deep in each other.
void checkDepth(lua_State* lua, int depth);

}  // namespace loopgraph::script
