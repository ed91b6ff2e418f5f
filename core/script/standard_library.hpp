#pragma once

#include <functional>

#include "core/script/lua_helpers.hpp"

// The standard library as a script gets it. Lua's own functions stay wherever they are safe and repeat.

namespace loopgraph::script {

void openLibrary(lua_State* lua);

/// Each patches the table on top of the stack.
void patchCoroutineLibrary(lua_State* lua);
void patchMathLibrary(lua_State* lua);
void patchStringLibrary(lua_State* lua);
void patchTableLibrary(lua_State* lua);
void addOrderedTraversal(lua_State* lua);
void addProtectedCalls(lua_State* lua);

/// Running out of time or memory is not for a script to catch. The error is on top of the stack.
void rethrowIfFatal(lua_State* lua, int status);

/// The script's `next`.
int nextInOrder(lua_State* lua);

/// What `tostring` gives: never an address.
std::string_view pushDisplayText(lua_State* lua, int index);

/// Calls `visit(key, value)`, with their indices, in the order of `pairs`. It runs no script.
void forEachField(lua_State* lua, int table, const std::function<void(int, int)>& visit);

/// Compiles text, never bytecode. Pushes the function, or else the message and gives false.
bool compile(lua_State* lua, std::string_view text, const char* name);

}  // namespace loopgraph::script
