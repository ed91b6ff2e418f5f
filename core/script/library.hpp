#pragma once

#include <functional>

#include "core/script/lua.hpp"

// The standard library as a script gets it. Lua's own functions stay wherever they are safe and repeat.

namespace loopgraph::script {

void openLibrary(lua_State* lua);

/// Each mends the table on top of the stack.
void mendCoroutineLibrary(lua_State* lua);
void mendStringLibrary(lua_State* lua);
void mendTableLibrary(lua_State* lua);
void addOrderedTraversal(lua_State* lua);
void addProtectedCalls(lua_State* lua);

/// Running out of time or memory is not for a script to catch. The error is on top of the stack.
void passOnIfFatal(lua_State* lua, int status);

/// The script's `next`.
int nextInOrder(lua_State* lua);

/// `next(t)`. It may give the table a metatable that must stay hidden: so whatever shows or changes a
/// script's metatable, or adds a key past it, first calls stopWatching().
int giveLeastKey(lua_State* lua);
void stopWatching(lua_State* lua, int table);

/// What `tostring` gives: never an address.
std::string_view pushShown(lua_State* lua, int index);

/// Calls `visit(key, value)`, with their indices, in the order of `pairs`. It runs no script.
void forEachField(lua_State* lua, int table, const std::function<void(int, int)>& visit);

/// Compiles text, never bytecode. Pushes the function, or else the message and gives false.
bool compile(lua_State* lua, std::string_view text, const char* name);

}  // namespace loopgraph::script
