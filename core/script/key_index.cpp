#include "core/script/key_index.hpp"

#include "core/script/sandbox.hpp"
#include "core/script/sorted_keys.hpp"

namespace loopgraph::script {
namespace {

// A table gets an index once it is larger than this, and more traversals in a row were not finished.
constexpr std::size_t mostKeysWithoutIndex = 64;
constexpr lua_Integer mostUnfinishedTraversals = 1;

/// Pushes the registered table that maps this one to its index, or to the number of unfinished traversals.
/// `draw` has its own, so that it cannot affect the run. A script's own metatable is only borrowed for the
/// `__newindex`, so those indexes end with the hook.
void pushIndexes(lua_State* lua) {
    if (!hasOwnMetatable(lua, 1))
        return pushFromRegistry(lua, Sandbox::of(lua).isDrawing ? DrawingIndexes : Indexes);
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, HookIndexes) == LUA_TTABLE) return;
    lua_newtable(lua);
    lua_replace(lua, -2);
    lua_pushvalue(lua, -1);
    storeInRegistry(lua, HookIndexes);
}

/// The `__newindex` of an indexed table.
int addIndexedField(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (lua_isnil(lua, 2) || !lua_rawequal(lua, 2, 2))
        raiseError(lua, lua_isnil(lua, 2) ? "table index is nil" : "table index is NaN");
    lua_settop(lua, 3);
    if (lua_isnil(lua, 3)) return 0;
    bool isIndexed = false;
    for (const RegistryKey indexes : {Indexes, DrawingIndexes, HookIndexes}) {
        if (lua_rawgeti(lua, LUA_REGISTRYINDEX, indexes) == LUA_TTABLE) pushEntryIn(lua, 4);
        if (SortedKeys* index = SortedKeys::at(lua, 5); index && index->add(lua, 5, 2)) {
            isIndexed = true;
        } else if (index) {
            lua_pushinteger(lua, 0);
            setEntryIn(lua, 4);
        }
        lua_settop(lua, 3);
    }
    lua_rawset(lua, 1);
    if (!isIndexed && !hasOwnMetatable(lua, 1)) dropIndex(lua);
    return 0;
}

bool reportsAddedKeys(lua_State* lua, int table) {
    if (luaL_getmetafield(lua, table, "__newindex") == LUA_TNIL) return false;
    const bool isOurs = lua_tocfunction(lua, -1) == addIndexedField;
    lua_pop(lua, 1);
    return isOurs;
}

bool hasOwnNewIndex(lua_State* lua) {
    if (luaL_getmetafield(lua, 1, "__newindex") == LUA_TNIL) return false;
    lua_pop(lua, 1);
    return !reportsAddedKeys(lua, 1);
}

void startReportingAddedKeys(lua_State* lua) {
    if (lua_getmetatable(lua, 1)) {
        lua_pushliteral(lua, "__newindex");
        lua_pushcfunction(lua, addIndexedField);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    } else {
        pushFromRegistry(lua, IndexedType);
        lua_setmetatable(lua, 1);
    }
}

}  // namespace

bool pushIndex(lua_State* lua) {
    if (!reportsAddedKeys(lua, 1)) return false;
    pushIndexes(lua);
    const int indexes = lua_gettop(lua);
    pushEntryIn(lua, indexes);
    if (!SortedKeys::at(lua, -1)) return lua_pop(lua, 2), false;
    SortedKeys::restart(lua, 1);
    lua_pushvalue(lua, -1);
    setEntryIn(lua, indexes);
    lua_remove(lua, indexes);
    return true;
}

bool noteStart(lua_State* lua, std::size_t size) {
    if (size <= mostKeysWithoutIndex) return false;
    pushIndexes(lua);
    const int indexes = lua_gettop(lua);
    pushEntryIn(lua, indexes);
    const lua_Integer starts = lua_tointeger(lua, -1) + 1;
    lua_pushinteger(lua, starts);
    setEntryIn(lua, indexes);
    lua_settop(lua, indexes - 1);
    return starts > mostUnfinishedTraversals && !hasOwnNewIndex(lua);
}

void keepAsIndex(lua_State* lua) {
    startReportingAddedKeys(lua);
    pushIndexes(lua);
    lua_pushvalue(lua, -2);
    setEntryIn(lua, -3);
    lua_pop(lua, 1);
}

/// A finished traversal has paid for its sorting, so the table needs no index.
void noteFinish(lua_State* lua, std::size_t size) {
    if (size <= mostKeysWithoutIndex) return;
    pushIndexes(lua);
    lua_pushinteger(lua, 0);
    setEntryIn(lua, -3);
    lua_pop(lua, 1);
}

bool hasOwnMetatable(lua_State* lua, int table) {
    if (!lua_getmetatable(lua, table)) return false;
    pushFromRegistry(lua, IndexedType);
    const bool isOwn = !lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return isOwn;
}

void dropIndex(lua_State* lua) {
    if (!reportsAddedKeys(lua, 1)) return;
    if (hasOwnMetatable(lua, 1)) return dropHookIndexes(lua);
    for (const RegistryKey indexes : {Indexes, DrawingIndexes}) {
        pushFromRegistry(lua, indexes);
        lua_pushnil(lua);
        setEntryIn(lua, -3);
        lua_pop(lua, 1);
    }
    lua_pushnil(lua);
    lua_setmetatable(lua, 1);
}

void dropHookIndexes(lua_State* lua) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, HookIndexes) == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2);) {
            lua_pop(lua, 1);
            if (!reportsAddedKeys(lua, -1) || !hasOwnMetatable(lua, -1)) continue;
            lua_getmetatable(lua, -1);
            lua_pushnil(lua);
            lua_setfield(lua, -2, "__newindex");
            lua_pop(lua, 1);
        }
        lua_pushboolean(lua, false);
        storeInRegistry(lua, HookIndexes);
    }
    lua_pop(lua, 1);
}

int rawSetField(lua_State* lua) {
    if (lua_gettop(lua) < 3 || lua_isnil(lua, 3) || !reportsAddedKeys(lua, 1)) return callOriginal(lua);
    addIndexedField(lua);
    lua_settop(lua, 1);
    return 1;
}

void registerKeyIndexes(lua_State* lua) {
    registerWeakTable(lua, Indexes, "k");
    registerWeakTable(lua, DrawingIndexes, "k");
    lua_newtable(lua);
    setFunctions(lua, {{"__newindex", addIndexedField}});
    storeInRegistry(lua, IndexedType);
}

}  // namespace loopgraph::script
