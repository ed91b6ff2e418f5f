// `pairs` and `next` in a fixed order, since Lua's own depends on addresses.

#include "core/script/kept_bindings.hpp"
#include "core/script/key_index.hpp"
#include "core/script/sandbox.hpp"
#include "core/script/sorted_keys.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

// In this file the table is always the first argument, and the key the second.

int finishTraversal(lua_State* lua, std::size_t size) {
    lua_settop(lua, 2);
    if (keptTableAt(lua, 1)) return nextOfKept(lua);  // It was kept meanwhile, and only looks empty.
    noteFinish(lua, size);
    return returnNil(lua);
}

/// Pushes the table's keys in order; or, if that is allowed and it is a list, only its length.
void pushKeys(lua_State* lua, bool mayBeLength) {
    if (pushIndex(lua)) return;
    const KeyCount count = countKeys(lua, 1);
    const bool needsIndex = noteStart(lua, count.all);
    if (mayBeLength && count.isList && !needsIndex) return push(lua, count.all);
    SortedKeys::push(lua, 1, count);
    if (needsIndex) keepAsIndex(lua);
}

/// Pushes the entry after the key, if any, by the keys at that place. They are replaced if they lack the key.
bool pushEntryAfter(lua_State* lua, int place) {
    SortedKeys* keys = SortedKeys::at(lua, place);
    if (!lua_isnil(lua, 2) && (!keys || !keys->seek(lua, 2))) {
        pushKeys(lua, false);
        lua_replace(lua, place);
        keys = SortedKeys::at(lua, place);
        keys->seek(lua, 2);
    }
    return keys->advance(lua, place, 1);
}

int returnEntryAfter(lua_State* lua, int place) {
    return pushEntryAfter(lua, place) ? 2 : finishTraversal(lua, SortedKeys::at(lua, place)->initialSize());
}

/// `next(t)` mostly asks whether a table is empty, and so sorts nothing.
int returnLeastEntry(lua_State* lua) {
    lua_settop(lua, 2);
    if (pushIndex(lua)) return returnEntryAfter(lua, 3);
    lua_pushnil(lua);
    if (!lua_next(lua, 1)) return returnNil(lua);
    lua_copy(lua, -2, 2);
    TableKey least(lua, 2);
    std::size_t size = 1;
    for (lua_pop(lua, 1); lua_next(lua, 1); lua_pop(lua, 1), ++size) {
        if (const TableKey key(lua, -2); key < least) {
            least = key;
            lua_copy(lua, -2, 2);
        }
    }
    if (noteStart(lua, size)) {
        SortedKeys::push(lua, 1, countKeys(lua, 1));
        keepAsIndex(lua);
    }
    lua_settop(lua, 2);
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
    if (!isList) return returnEntryAfter(lua, keys);
    lua_Integer at = lua_isinteger(lua, 2) ? lua_tointeger(lua, 2) : 0;
    if (!lua_isnil(lua, 2) && (at < 1 || at > length)) return returnEntryAfter(lua, keys);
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
    return 2 + returnNil(lua);
}

}  // namespace

/// The keys are remembered for each table, until its traversal ends or another starts.
int nextInOrder(lua_State* lua) {
    lua_settop(lua, 2);
    if (keptTableAt(lua, 1)) return nextOfKept(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    constexpr int traversals = 3;
    constexpr int keys = 4;
    pushFromRegistry(lua, Sandbox::of(lua).isDrawing ? DrawingTraversals : Traversals);
    pushEntryIn(lua, traversals);
    const SortedKeys* before = SortedKeys::at(lua, keys);
    const bool isStart = lua_isnil(lua, 2);
    const bool goesOn = !isStart && pushEntryAfter(lua, keys);
    if (goesOn ? SortedKeys::at(lua, keys) != before : before != nullptr) {
        goesOn ? lua_pushvalue(lua, keys) : lua_pushnil(lua);
        setEntryIn(lua, traversals);
    }
    if (isStart) return returnLeastEntry(lua);
    return goesOn ? 2 : finishTraversal(lua, SortedKeys::at(lua, keys)->initialSize());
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

void addOrderedTraversal(lua_State* lua) {
    registerWeakTable(lua, Traversals, "k");
    registerWeakTable(lua, DrawingTraversals, "k");
    registerKeyIndexes(lua);
    setFunctions(lua, {{"next", nextInOrder}});
    wrapFunctions(lua, {{"pairs", pairs}});
}

}  // namespace loopgraph::script
