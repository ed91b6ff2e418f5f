// `next(t)`, which must find a table's least key. A script that drains a large table asks for it again and
// again, so such a table is watched: it gets a metatable, which no script can see, that hears of each new key
// and holds all keys in a heap. Those that have left the table are dropped when they come to the top.

#include "core/script/library.hpp"
#include "core/script/table_key.hpp"

namespace loopgraph::script {
namespace {

constexpr int mostKeysToScan = 64;

/// The list part of the table at that index of the stack.
struct Heap {
    lua_State* lua;
    int index;
    lua_Integer size = static_cast<lua_Integer>(lua_rawlen(lua, index));

    /// Takes the key off the stack.
    void add() {
        const TableKey key(lua, -1);
        lua_Integer at = ++size;
        for (; at > 1 && key < keyAt(at / 2); at /= 2) move(at / 2, at);
        lua_rawseti(lua, index, at);
    }

    void dropLeast() {
        lua_rawgeti(lua, index, size);
        lua_pushnil(lua);
        lua_rawseti(lua, index, size--);
        const TableKey last(lua, -1);
        lua_Integer at = 1;
        for (lua_Integer child = 2; child <= size; at = child, child *= 2) {
            if (child < size && keyAt(child + 1) < keyAt(child)) ++child;
            if (!(keyAt(child) < last)) break;
            move(child, at);
        }
        size > 0 ? lua_rawseti(lua, index, at) : lua_pop(lua, 1);
    }

    TableKey keyAt(lua_Integer at) const {
        lua_rawgeti(lua, index, at);
        const TableKey key(lua, -1);
        lua_pop(lua, 1);
        return key;
    }

    void move(lua_Integer from, lua_Integer to) const {
        lua_rawgeti(lua, index, from);
        lua_rawseti(lua, index, to);
    }
};

/// A watched table's `__newindex`. Its upvalue is the size at which the heap is given up, as most of its
/// keys may be gone by then.
int addField(lua_State* lua) {
    if (lua_isnil(lua, 2) || !lua_rawequal(lua, 2, 2))
        fail(lua, lua_isnil(lua, 2) ? "table index is nil" : "table index is NaN");
    if (lua_isnil(lua, 3)) return 0;
    lua_getmetatable(lua, 1);
    Heap heap{lua, 4};
    int isWhole = 0;  // As a key, 2.0 is 2.
    const lua_Integer whole = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointegerx(lua, 2, &isWhole) : 0;
    isWhole ? lua_pushinteger(lua, whole) : lua_pushvalue(lua, 2);
    heap.add();
    if (heap.size > lua_tointeger(lua, lua_upvalueindex(1))) stopWatching(lua, 1);
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 0;
}

bool isWatched(lua_State* lua, int table) {
    if (luaL_getmetafield(lua, table, "__newindex") == LUA_TNIL) return false;
    const bool isOurs = lua_tocfunction(lua, -1) == addField;
    lua_pop(lua, 1);
    return isOurs;
}

// For the next three, the stack holds only the table.

void watch(lua_State* lua) {
    lua_createtable(lua, mostKeysToScan, 1);
    Heap heap{lua, 2};
    for (lua_pushnil(lua); lua_next(lua, 1); heap.add()) lua_copy(lua, -2, -1);
    lua_pushinteger(lua, 2 * heap.size);
    lua_pushcclosure(lua, addField, 1);
    lua_setfield(lua, 2, "__newindex");
    lua_setmetatable(lua, 1);
}

int giveTopOfHeap(lua_State* lua) {
    lua_getmetatable(lua, 1);
    for (Heap heap{lua, 2}; heap.size > 0; heap.dropLeast()) {
        lua_rawgeti(lua, 2, 1);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    return giveNil(lua);
}

/// Gives 0, and leaves the stack as it was, if there are more keys than that.
int giveByScanning(lua_State* lua, lua_Integer mostKeys) {
    lua_settop(lua, 3);
    if (!lua_next(lua, 1)) return giveNil(lua);
    lua_copy(lua, -2, 2);
    TableKey least(lua, 2);
    for (lua_pop(lua, 1); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (--mostKeys == 0) return lua_settop(lua, 1), 0;
        if (const TableKey key(lua, -2); key < least) {
            least = key;
            lua_copy(lua, -2, 2);
        }
    }
    lua_pushvalue(lua, 2);
    lua_rawget(lua, 1);
    return 2;
}

}  // namespace

int giveLeastKey(lua_State* lua) {
    lua_settop(lua, 1);
    if (!isWatched(lua, 1)) {
        const bool hasOwnMetatable = lua_getmetatable(lua, 1);
        lua_settop(lua, 1);
        if (const int results = giveByScanning(lua, hasOwnMetatable ? LUA_MAXINTEGER : mostKeysToScan))
            return results;
        watch(lua);
    }
    return giveTopOfHeap(lua);
}

void stopWatching(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    if (!lua_istable(lua, table) || !isWatched(lua, table)) return;
    lua_pushnil(lua);
    lua_setmetatable(lua, table);
}

}  // namespace loopgraph::script
