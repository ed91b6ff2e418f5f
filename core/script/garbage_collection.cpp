#include "core/script/garbage_collection.hpp"

#include <algorithm>
#include <utility>

#include "core/script/sandbox.hpp"

namespace loopgraph::script {
namespace {

/// Lua's own measure: one step of the collector for so many new bytes.
constexpr std::size_t bytesPerStep = 8192;

struct MetatableCount {
    std::size_t all = 0;
    std::size_t weak = 0;
};

/// Swaps the `__mode` of each of the script's metatables with its entry in Metatables, which starts as false.
/// A script may add one to a metatable that is already in use, so all are looked at.
MetatableCount toggleWeakness(lua_State* lua) {
    MetatableCount count;
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    lua_pushliteral(lua, "__mode");
    const int name = lua_gettop(lua);
    const int metatable = name + 2;
    pushFromRegistry(lua, Metatables);
    for (lua_pushnil(lua); lua_next(lua, name + 1); lua_settop(lua, metatable), ++count.all) {
        lua_pushvalue(lua, name);
        if (lua_rawget(lua, metatable) != LUA_TSTRING && !lua_toboolean(lua, -2)) continue;
        ++count.weak;
        lua_pushvalue(lua, metatable);
        lua_insert(lua, -2);
        lua_rawset(lua, name + 1);
        lua_pushvalue(lua, name);
        lua_insert(lua, -2);
        lua_rawset(lua, metatable);
    }
    lua_settop(lua, name - 1);
    return count;
}

}  // namespace

void Sandbox::collectIfDue(lua_State* lua) {
    if (bytes_ <= collectAt_) return;
    const MetatableCount metatables = toggleWeakness(lua);
    // With many metatables it takes more steps at once, so that looking at them costs little in comparison.
    std::size_t steps = 1 + (bytes_ - std::min(bytes_, collectAt_)) / bytesPerStep + metatables.all / 1000;
    bool isDone = false;
    while (!isDone && steps-- > 0) isDone = lua_gc(lua, LUA_GCSTEP, 0);
    if (metatables.weak > 0) toggleWeakness(lua);
    const std::size_t room =
        budget_.mostBytes - std::min(budget_.mostBytes, budget_.bytes + budget_.kept.bytes());
    collectAt_ = bytes_ + bytesPerStep + (isDone ? std::min(bytes_, room / 2) : 0);
}

void Sandbox::collectSoon() {
    const auto collect = [](lua_State* lua, lua_Debug* /*event*/) {
        lua_sethook(lua, nullptr, 0, 0);
        of(lua).watchdog().check(lua);
        of(lua).collectIfDue(lua);
    };
    lua_sethook(watchdog().running(), collect, LUA_MASKCOUNT, 1);
}

void collectAllGarbage(lua_State* lua) {
    toggleWeakness(lua);
    lua_gc(lua, LUA_GCCOLLECT);
    toggleWeakness(lua);
}

void clearWeakEntries(lua_State* lua) {
    if (toggleWeakness(lua).weak == 0) return;
    toggleWeakness(lua);
    // What `draw` has traversed must not keep anything alive.
    registerWeakTable(lua, DrawingTraversals, "k");
    registerWeakTable(lua, DrawingIndexes, "k");
    lua_gc(lua, LUA_GCCOLLECT);
}

void noteMetatable(lua_State* lua, int metatable) {
    // Most often it is the class of the instance before.
    const std::uint64_t age = Sandbox::ageOfBlock(lua_topointer(lua, metatable));
    if (std::exchange(Sandbox::of(lua).lastMetatableAge, age) == age) return;
    pushFromRegistry(lua, Metatables);
    lua_pushvalue(lua, metatable);
    lua_pushboolean(lua, false);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

}  // namespace loopgraph::script
