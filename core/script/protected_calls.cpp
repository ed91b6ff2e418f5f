// `pcall`, `xpcall` and coroutines, which must not catch the errors of the limits on time and memory.

#include "core/script/sandbox.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

/// The stack holds a handler or nil, true, and then the results or the error.
int endProtectedCall(lua_State* lua, int status, lua_KContext /*context*/) {
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - 1;
    rethrowIfFatal(lua, status);
    lua_pushboolean(lua, false);
    lua_insert(lua, -2);
    return 2;
}

/// The stack holds a handler or nil, the function, and its arguments.
int callProtected(lua_State* lua) {
    lua_pushboolean(lua, true);
    lua_insert(lua, 2);
    const int handler = lua_isnil(lua, 1) ? 0 : 1;
    return endProtectedCall(
        lua, lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, handler, 0, endProtectedCall), 0);
}

int pcall(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return callProtected(lua);
}

/// For an error that the watchdog's hook raises, Lua would run the handler with hooks off.
int handleIfInTime(lua_State* lua) {
    if (Sandbox::of(lua).watchdog().isTimeUp()) return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 1, 1);
    return 1;
}

int xpcall(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_pushcclosure(lua, handleIfInTime, 1);
    lua_insert(lua, 1);
    return callProtected(lua);
}

/// Runs the coroutine by Lua's own `resume` or `close`, and tells the watchdog.
int runCoroutine(lua_State* lua, lua_CFunction original) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State* coroutine = lua_tothread(lua, 1);
    Watchdog& watchdog = Sandbox::of(lua).watchdog();
    watchdog.check(lua);
    struct RestoreWatched {
        Watchdog& watchdog;
        lua_State* to;
        ~RestoreWatched() { watchdog.watch(to); }
    } const onLeaving{watchdog, watchdog.watch(coroutine)};
    const int results = original(lua);
    if (!lua_toboolean(lua, -results)) rethrowIfFatal(lua, lua_status(coroutine));
    return results;
}

lua_CFunction upvalueFunction(lua_State* lua, int number) {
    return lua_tocfunction(lua, lua_upvalueindex(number));
}

int closeWith(lua_State* lua, lua_CFunction original) {
    // Lua 5.4.4 does not count these towards its limit on nested calls, and would overflow the C stack.
    constexpr int mostNested = 4;
    struct NestingCount {
        int& count;
        ~NestingCount() { --count; }
    } const closing{++Sandbox::of(lua).coroutinesClosing};
    if (closing.count > mostNested) raiseError(lua, "Too many coroutines are closing inside each other.");
    return runCoroutine(lua, original);
}

/// Its upvalues are Lua's own `resume` and `close`, and the coroutine.
int resumeWrapped(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_insert(lua, 1);
    const int results = runCoroutine(lua, upvalueFunction(lua, 1));
    if (lua_toboolean(lua, -results)) return results - 1;
    if (lua_status(lua_tothread(lua, 1)) > LUA_YIELD) closeWith(lua, upvalueFunction(lua, 2));
    return lua_error(lua);
}

int wrap(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_State* coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    lua_pushcclosure(lua, resumeWrapped, 3);
    return 1;
}

/// Hooks run in a coroutine, but a script must see it as the main thread.
bool isHookCoroutine(lua_State* lua) {
    return Sandbox::of(lua).hookCoroutine() == lua;
}

int running(lua_State* lua) {
    lua_pushthread(lua);
    return 1 + returnValues(lua, isHookCoroutine(lua));
}

int yield(lua_State* lua) {
    if (isHookCoroutine(lua)) raiseError(lua, "A hook cannot yield: only a coroutine can.");
    return lua_yield(lua, lua_gettop(lua));
}

}  // namespace

void rethrowIfFatal(lua_State* lua, int status) {
    if (status == LUA_ERRMEM || Sandbox::of(lua).watchdog().isTimeUp()) lua_error(lua);
}

void addProtectedCalls(lua_State* lua) {
    setFunctions(lua, {{"pcall", pcall}, {"xpcall", xpcall}});
}

void patchCoroutineLibrary(lua_State* lua) {
    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, wrap, 2);
    lua_setfield(lua, -2, "wrap");
    wrapFunctions(lua, {{"resume", [](lua_State* l) { return runCoroutine(l, upvalueFunction(l, 1)); }},
                        {"close", [](lua_State* l) { return closeWith(l, upvalueFunction(l, 1)); }}});
    setFunctions(lua, {{"running", running}, {"yield", yield}});
}

}  // namespace loopgraph::script
