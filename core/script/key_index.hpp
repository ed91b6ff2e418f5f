#pragma once

#include "core/script/lua_helpers.hpp"

// Draining a table starts traversals again and again and finishes none. Such a table keeps its SortedKeys as
// an index, and a `__newindex` reports the keys that are added. If it has no metatable, it gets a hidden one.
//
// Unless its place on the stack is given, the table is the first argument of the running function.

namespace loopgraph::script {

void registerKeyIndexes(lua_State* lua);

/// Pushes the table's index, at its start, if it has one.
bool pushIndex(lua_State* lua);
/// A traversal starts on a table of that size that has no index. Says whether it should get one now.
bool noteStart(lua_State* lua, std::size_t size);
/// Makes the SortedKeys on top of the stack the table's index, and leaves them there.
void keepAsIndex(lua_State* lua);
void noteFinish(lua_State* lua, std::size_t size);

/// Not counting the hidden one.
bool hasOwnMetatable(lua_State* lua, int table);
/// Call it before the table's metatable is replaced.
void dropIndex(lua_State* lua);
/// Drops those of the tables that have their own metatable. Call it before a hook returns.
void dropHookIndexes(lua_State* lua);
/// The script's `rawset`, which keeps an index up to date.
int rawSetField(lua_State* lua);

/// These get and set the table's entry in another table, which lies at that place on the stack.
inline void pushEntryIn(lua_State* lua, int map) {
    lua_pushvalue(lua, 1);
    lua_rawget(lua, map);
}

inline void setEntryIn(lua_State* lua, int map) {
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_rawset(lua, map);
}

}  // namespace loopgraph::script
