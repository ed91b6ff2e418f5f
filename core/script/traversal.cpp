// `pairs` and `next` in a fixed order, since Lua's own depends on addresses.
//
// A traversal sorts the table's keys. Draining a table starts traversals again and again and finishes none,
// so such a table keeps its sorted keys as an index, and a `__newindex` hears of the keys that are added.

#include "core/script/kept.hpp"
#include "core/script/library.hpp"
#include "core/script/sandbox.hpp"
#include "core/script/sorted_keys.hpp"

namespace loopgraph::script {
namespace {

// A table gets an index once it is larger than this, and that many traversals in a row were not finished.
constexpr std::size_t mostKeysWithoutIndex = 64;
constexpr lua_Integer mostUnfinishedTraversals = 2;

// In this file the table is always the first argument, and the key the second.

/// Pushes the registered table that maps this one to its index, or to the number of unfinished traversals.
/// `draw` has its own, so that it cannot affect the run. A script's own metatable is only borrowed for the
/// `__newindex`, so those indexes end with the hook.
void pushIndexes(lua_State* lua) {
    if (!hasOwnMetatable(lua, 1))
        return pushRegistered(lua, Sandbox::of(lua).isDrawing ? DrawingIndexes : Indexes);
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, HookIndexes) == LUA_TTABLE) return;
    lua_newtable(lua);
    lua_replace(lua, -2);
    lua_pushvalue(lua, -1);
    setRegistered(lua, HookIndexes);
}

/// These two are about the table's entry in a table at that place on the stack.
void pushEntryIn(lua_State* lua, int map) {
    lua_pushvalue(lua, 1);
    lua_rawget(lua, map);
}

void setEntryIn(lua_State* lua, int map) {
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_rawset(lua, map);
}

/// The `__newindex` of an indexed table.
int addIndexedField(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (lua_isnil(lua, 2) || !lua_rawequal(lua, 2, 2))
        fail(lua, lua_isnil(lua, 2) ? "table index is nil" : "table index is NaN");
    lua_settop(lua, 3);
    if (lua_isnil(lua, 3)) return 0;
    bool isIndexed = false;
    for (const Registered indexes : {Indexes, DrawingIndexes, HookIndexes}) {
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

/// False if the table has a `__newindex` of its own.
bool startReportingAddedKeys(lua_State* lua) {
    const int top = lua_gettop(lua);
    if (!lua_getmetatable(lua, 1)) {
        pushRegistered(lua, IndexedType);
        lua_setmetatable(lua, 1);
    } else if (luaL_getmetafield(lua, 1, "__newindex") == LUA_TNIL) {
        lua_pushliteral(lua, "__newindex");
        lua_pushcfunction(lua, addIndexedField);
        lua_rawset(lua, -3);
    }
    lua_settop(lua, top);
    return reportsAddedKeys(lua, 1);
}

/// Pushes the table's index at its start, if it has one.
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

/// For a table of that size that has no index. Gives it one if that is due.
void noteStart(lua_State* lua, std::size_t size) {
    if (size <= mostKeysWithoutIndex) return;
    pushIndexes(lua);
    const int indexes = lua_gettop(lua);
    pushEntryIn(lua, indexes);
    if (const lua_Integer starts = lua_tointeger(lua, -1) + 1;
        starts > mostUnfinishedTraversals && startReportingAddedKeys(lua)) {
        SortedKeys::push(lua, 1, countKeys(lua, 1));
    } else {
        lua_pushinteger(lua, starts);
    }
    setEntryIn(lua, indexes);
    lua_settop(lua, indexes - 1);
}

/// A finished traversal has paid for its sorting, so the table needs no index.
int finishTraversal(lua_State* lua, std::size_t size) {
    lua_settop(lua, 2);
    if (keptTableAt(lua, 1)) return nextOfKept(lua);  // It was kept meanwhile, and only looks empty.
    if (size > mostKeysWithoutIndex) {
        pushIndexes(lua);
        lua_pushinteger(lua, 0);
        setEntryIn(lua, 3);
    }
    return giveNil(lua);
}

/// Pushes the table's keys in order; or, if that is allowed and it is a list, only its length.
void pushKeys(lua_State* lua, bool mayBeLength) {
    if (pushIndex(lua)) return;
    const KeyCount count = countKeys(lua, 1);
    noteStart(lua, count.all);
    if (count.all > mostKeysWithoutIndex && pushIndex(lua)) return;
    if (mayBeLength && count.isList) return lua_pushinteger(lua, static_cast<lua_Integer>(count.all));
    SortedKeys::push(lua, 1, count);
}

/// Gives the entry after the key, by the keys at that place. They are replaced if they do not know the key.
int giveEntryAfter(lua_State* lua, int place) {
    SortedKeys* keys = SortedKeys::at(lua, place);
    if (!lua_isnil(lua, 2) && (!keys || !keys->seek(lua, 2))) {
        pushKeys(lua, false);
        lua_replace(lua, place);
        keys = SortedKeys::at(lua, place);
        keys->seek(lua, 2);
    }
    return keys->advance(lua, place, 1) ? 2 : finishTraversal(lua, keys->initialSize());
}

/// `next(t)` mostly asks whether a table is empty, and so sorts nothing.
int giveLeastEntry(lua_State* lua) {
    lua_settop(lua, 2);
    if (pushIndex(lua)) return giveEntryAfter(lua, 3);
    lua_pushnil(lua);
    if (!lua_next(lua, 1)) return giveNil(lua);
    lua_copy(lua, -2, 2);
    TableKey least(lua, 2);
    std::size_t size = 1;
    for (lua_pop(lua, 1); lua_next(lua, 1); lua_pop(lua, 1), ++size) {
        if (const TableKey key(lua, -2); key < least) {
            least = key;
            lua_copy(lua, -2, 2);
        }
    }
    noteStart(lua, size);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

/// What `pairs` gives: `next`, but with the table and its keys as upvalues.
int nextOfPairs(lua_State* lua) {
    constexpr int keys = lua_upvalueindex(2);
    lua_settop(lua, 2);
    if (!lua_rawequal(lua, 1, lua_upvalueindex(1))) return nextInOrder(lua);
    if (lua_isnil(lua, 2)) {
        pushKeys(lua, true);
        lua_replace(lua, keys);
    }
    int isList = 0;
    const lua_Integer length = lua_tointegerx(lua, keys, &isList);
    if (!isList) return giveEntryAfter(lua, keys);
    lua_Integer at = lua_isinteger(lua, 2) ? lua_tointeger(lua, 2) : 0;
    if (!lua_isnil(lua, 2) && (at < 1 || at > length)) return giveEntryAfter(lua, keys);
    while (at++ < length) {
        lua_pushinteger(lua, at);
        if (lua_rawgeti(lua, 1, at) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    return finishTraversal(lua, static_cast<std::size_t>(length));
}

int pairs(lua_State* lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return callOriginal(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    lua_pushcclosure(lua, nextOfPairs, 2);
    lua_pushvalue(lua, 1);
    return 2 + giveNil(lua);
}

}  // namespace

/// The keys are remembered for each table, until its traversal ends or another starts.
int nextInOrder(lua_State* lua) {
    lua_settop(lua, 2);
    if (keptTableAt(lua, 1)) return nextOfKept(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    pushRegistered(lua, Sandbox::of(lua).isDrawing ? DrawingTraversals : Traversals);
    pushEntryIn(lua, 3);
    const SortedKeys* before = SortedKeys::at(lua, 4);
    const int results = lua_isnil(lua, 2) ? 0 : giveEntryAfter(lua, 4);
    const bool goesOn = results == 2 && lua_gettop(lua) > 4;
    if (goesOn ? SortedKeys::at(lua, 4) != before : before != nullptr) {
        pushRegistered(lua, Sandbox::of(lua).isDrawing ? DrawingTraversals : Traversals);
        goesOn ? lua_pushvalue(lua, 4) : lua_pushnil(lua);
        setEntryIn(lua, -3);
        lua_pop(lua, 1);
    }
    return results > 0 ? results : giveLeastEntry(lua);
}

void forEachField(lua_State* lua, int table, const std::function<void(int, int)>& visit) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    table = lua_absindex(lua, table);
    const int top = lua_gettop(lua);
    const KeptTable* kept = keptTableAt(lua, table);
    SortedKeys* keys = kept ? nullptr : &SortedKeys::push(lua, table, countKeys(lua, table));
    if (kept) lua_pushnil(lua);
    for (; kept ? pushKeptEntryAfter(lua, *kept, top + 1) : keys->advance(lua, top + 1, table);
         lua_settop(lua, top + 1)) {
        if (kept) lua_copy(lua, -2, top + 1);
        visit(lua_gettop(lua) - 1, lua_gettop(lua));
    }
    lua_settop(lua, top);
}

bool hasOwnMetatable(lua_State* lua, int table) {
    if (!lua_getmetatable(lua, table)) return false;
    pushRegistered(lua, IndexedType);
    const bool isOwn = !lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return isOwn;
}

void dropIndex(lua_State* lua) {
    if (!reportsAddedKeys(lua, 1)) return;
    if (hasOwnMetatable(lua, 1)) return dropHookIndexes(lua);
    for (const Registered indexes : {Indexes, DrawingIndexes}) {
        pushRegistered(lua, indexes);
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
        setRegistered(lua, HookIndexes);
    }
    lua_pop(lua, 1);
}

int rawSetField(lua_State* lua) {
    if (lua_gettop(lua) < 3 || lua_isnil(lua, 3) || !reportsAddedKeys(lua, 1)) return callOriginal(lua);
    addIndexedField(lua);
    lua_settop(lua, 1);
    return 1;
}

void addOrderedTraversal(lua_State* lua) {
    for (const Registered table : {Traversals, DrawingTraversals, Indexes, DrawingIndexes})
        registerWeakTable(lua, table, "k");
    lua_newtable(lua);
    setFunctions(lua, {{"__newindex", addIndexedField}});
    setRegistered(lua, IndexedType);
    setFunctions(lua, {{"next", nextInOrder}});
    wrapFunctions(lua, {{"pairs", pairs}});
}

}  // namespace loopgraph::script
