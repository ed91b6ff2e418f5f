// `pairs` and `next` in a fixed order. Lua's own depends on addresses.

#include <algorithm>
#include <span>

#include "core/script/kept.hpp"
#include "core/script/library.hpp"
#include "core/script/table_key.hpp"

namespace loopgraph::script {
namespace {

struct Census {
    std::size_t keys = 0;
    int notWhole = 0;
    bool isList = true;  ///< Lua's own order is 1, 2, 3 and so on.
};

Census countKeys(lua_State* lua, int table) {
    Census census;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        ++census.keys;
        const bool isWhole = lua_isinteger(lua, -2);
        census.notWhole += isWhole ? 0 : 1;
        census.isList =
            census.isList && isWhole && lua_tointeger(lua, -2) == static_cast<lua_Integer>(census.keys);
    }
    return census;
}

/// A table's keys as they were at one moment, in order: a userdata, whose user value keeps them alive.
struct Traversal {
    static Traversal& push(lua_State* lua, int table, const Census& census) {
        auto* self = static_cast<Traversal*>(
            lua_newuserdatauv(lua, sizeof(Traversal) + census.keys * sizeof(TableKey), 1));
        *self = {{reinterpret_cast<TableKey*>(self + 1), census.keys}, 0};
        lua_createtable(lua, census.notWhole, 0);
        TableKey* key = self->keys.data();
        int slots = 0;
        for (lua_pushnil(lua); lua_next(lua, table); ++key) {
            lua_pop(lua, 1);
            if (new (key) TableKey(lua, -1); key->kind == TableKey::Kind::Whole) continue;
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, key->slot = ++slots);
        }
        lua_setiuservalue(lua, -2, 1);
        std::sort(self->keys.begin(), self->keys.end());
        return *self;
    }

    /// Pushes the next key that the table still has, and its value. `self` is this userdata's index.
    bool advance(lua_State* lua, int self, int table) {
        lua_getiuservalue(lua, self, 1);
        while (next < keys.size()) {
            const TableKey& key = keys[next++];
            if (key.kind == TableKey::Kind::Whole) {
                lua_pushinteger(lua, key.whole);
            } else {
                lua_rawgeti(lua, -1, key.slot);
            }
            lua_pushvalue(lua, -1);
            if (lua_rawget(lua, table) != LUA_TNIL) return true;
            lua_pop(lua, 2);
        }
        return false;
    }

    /// Goes to just after that key, and says whether it is one of these.
    bool seek(const TableKey& key) {
        const auto isAfterIt = [&] { return next > 0 && !(keys[next - 1] < key) && !(key < keys[next - 1]); };
        if (isAfterIt()) return true;
        next = std::upper_bound(keys.begin(), keys.end(), key) - keys.begin();
        return isAfterIt();
    }

    std::span<TableKey> keys;
    std::size_t next;
};

// The upvalues of the function that `pairs` gives.
constexpr int walkedTable = lua_upvalueindex(1);
constexpr int walkedKeys = lua_upvalueindex(2);  ///< A Traversal, or the length of a list.
constexpr int lastKey = lua_upvalueindex(3);

bool advanceWalk(lua_State* lua) {
    if (auto* traversal = static_cast<Traversal*>(lua_touserdata(lua, walkedKeys)))
        return traversal->advance(lua, walkedKeys, walkedTable);
    const lua_Integer length = lua_tointeger(lua, walkedKeys);
    for (lua_Integer at = lua_tointeger(lua, lastKey) + 1; at <= length; ++at) {
        lua_pushinteger(lua, at);
        if (lua_rawgeti(lua, walkedTable, at) != LUA_TNIL) return true;
        lua_pop(lua, 2);
    }
    return false;
}

/// It is `next`, with a short cut for as long as it is asked to go on with the walk that it was made for.
int nextOfWalk(lua_State* lua) {
    lua_settop(lua, 2);
    if (lua_istable(lua, 1) && lua_rawequal(lua, 1, walkedTable) && lua_rawequal(lua, 2, lastKey)) {
        if (advanceWalk(lua)) return lua_copy(lua, -2, lastKey), 2;
        // A table that was kept in mid-walk only looks empty.
        if (!keptTableAt(lua, 1)) return giveNil(lua);
    }
    lua_pushnil(lua);
    lua_replace(lua, walkedTable);
    return nextInOrder(lua);
}

void pushOrderedIterator(lua_State* lua, int table) {
    const Census census = countKeys(lua, table);
    lua_pushvalue(lua, table);
    if (census.isList) {
        lua_pushinteger(lua, static_cast<lua_Integer>(census.keys));
    } else {
        Traversal::push(lua, table, census);
    }
    lua_pushnil(lua);
    lua_pushcclosure(lua, nextOfWalk, 3);
}

int pairs(lua_State* lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return callOriginal(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    pushOrderedIterator(lua, 1);
    lua_pushvalue(lua, 1);
    return 2 + giveNil(lua);
}

}  // namespace

/// The keys are sorted once for each walk through a table, and remembered until it ends or another starts.
int nextInOrder(lua_State* lua) {
    lua_settop(lua, 2);
    if (keptTableAt(lua, 1)) return nextOfKept(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    pushRegistered(lua, Sandbox::of(lua).isDrawing ? DrawingTraversals : Traversals);
    const auto remember = [&](bool isWalking) {
        lua_pushvalue(lua, 1);
        isWalking ? lua_pushvalue(lua, 4) : lua_pushnil(lua);
        lua_rawset(lua, 3);
    };
    if (lua_isnil(lua, 2)) {
        remember(false);
        return giveLeastKey(lua);
    }
    const TableKey key(lua, 2);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, 3);
    auto* traversal = static_cast<Traversal*>(lua_touserdata(lua, 4));
    if (!traversal || !traversal->seek(key)) {
        lua_pop(lua, 1);
        traversal = &Traversal::push(lua, 1, countKeys(lua, 1));
        traversal->seek(key);
        remember(true);
    }
    if (traversal->advance(lua, 4, 1)) return 2;
    remember(false);
    return giveNil(lua);
}

void forEachField(lua_State* lua, int table, const std::function<void(int, int)>& visit) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    table = lua_absindex(lua, table);
    keptTableAt(lua, table) ? lua_pushcfunction(lua, nextOfKept) : pushOrderedIterator(lua, table);
    const int iterator = lua_gettop(lua);
    for (lua_pushnil(lua);; lua_settop(lua, iterator + 1)) {
        lua_pushvalue(lua, iterator);
        lua_pushvalue(lua, table);
        lua_rotate(lua, -3, -1);
        lua_call(lua, 2, 2);
        if (lua_isnil(lua, -2)) break;
        lua_pushvalue(lua, -2);  // A copy, which the visit may turn into a text.
        visit(iterator + 3, iterator + 2);
    }
    lua_settop(lua, iterator - 1);
}

void addOrderedTraversal(lua_State* lua) {
    registerWeakTable(lua, Traversals, WeakKeys);
    registerWeakTable(lua, DrawingTraversals, WeakKeys);
    setFunctions(lua, {{"next", nextInOrder}});
    wrapFunctions(lua, {{"pairs", pairs}});
}

}  // namespace loopgraph::script
