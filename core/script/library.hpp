#pragma once

#include <functional>

#include "core/script/lua.hpp"

// The standard library as a script gets it. Lua's own functions stay wherever they are safe and repeat.

namespace loopgraph::script {

void openLibrary(lua_State* lua);

/// Each mends the table on top of the stack.
void mendStringLibrary(lua_State* lua);
void mendTableLibrary(lua_State* lua);
void addOrderedTraversal(lua_State* lua);

/// The script's `next`.
int nextInOrder(lua_State* lua);

/// What `tostring` gives: never an address.
std::string_view pushShown(lua_State* lua, int index);

/// Calls `visit(key, value)`, with their indices, in the order of `pairs`. It runs no script.
void forEachField(lua_State* lua, int table, const std::function<void(int, int)>& visit);

/// Compiles text, never bytecode. Pushes the function, or else the message and gives false.
bool compile(lua_State* lua, std::string_view text, const char* name);

}  // namespace loopgraph::script
