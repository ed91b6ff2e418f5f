#include "core/script/library.hpp"

#include <bit>
#include <chrono>
#include <cstring>

#include "core/model/text.hpp"
#include "core/script/sandbox.hpp"

namespace loopgraph::script {
namespace {

std::uint64_t nextBits(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

std::uint64_t& randomState(lua_State* lua) {
    Sandbox& sandbox = Sandbox::of(lua);
    return sandbox.isDrawing ? sandbox.drawingRandomState : sandbox.randomState;
}

int random(lua_State* lua) {
    std::uint64_t& state = randomState(lua);
    const int arguments = lua_gettop(lua);
    if (arguments == 0) {
        lua_pushnumber(lua, static_cast<double>(nextBits(state) >> 11U) * 0x1p-53);
        return 1;
    }
    luaL_argcheck(lua, arguments <= 2, 3, "too many arguments");
    lua_Integer low = arguments == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, arguments);
    if (arguments == 1 && high == 0) low = LUA_MININTEGER, high = LUA_MAXINTEGER;
    luaL_argcheck(lua, low <= high, arguments, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const int spareBits = std::countl_zero(span | 1U);
    std::uint64_t offset = nextBits(state) >> spareBits;
    while (offset > span) offset = nextBits(state) >> spareBits;
    lua_pushinteger(lua, std::bit_cast<lua_Integer>(static_cast<std::uint64_t>(low) + offset));
    return 1;
}

int randomSeed(lua_State* lua) {
    if (lua_isnone(lua, 1)) return 0;  // Lua would read the clock.
    int isWhole = 0;
    const lua_Integer whole = lua_tointegerx(lua, 1, &isWhole);
    std::uint64_t first = isWhole ? whole : std::bit_cast<lua_Integer>(luaL_checknumber(lua, 1));
    randomState(lua) = nextBits(first) ^ static_cast<std::uint64_t>(luaL_optinteger(lua, 2, 0));
    return 0;
}

/// Running out of time or memory is not for a script to catch. The error is on top of the stack.
void passOnIfFatal(lua_State* lua, int status) {
    if (status == LUA_ERRMEM || Sandbox::of(lua).watchdog().isTimeUp()) lua_error(lua);
}

/// The stack holds a handler or nil, true, and then the results or the error.
int endProtectedCall(lua_State* lua, int status, lua_KContext /*context*/) {
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - 1;
    passOnIfFatal(lua, status);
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

/// Has Lua's own `resume` or `close` run the coroutine, under the watchdog's eye.
int runCoroutine(lua_State* lua, lua_CFunction original) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State* coroutine = lua_tothread(lua, 1);
    Watchdog& watchdog = Sandbox::of(lua).watchdog();
    watchdog.check(lua);
    struct Return {
        Watchdog& watchdog;
        lua_State* to;
        ~Return() { watchdog.watch(to); }
    } const onLeaving{watchdog, watchdog.watch(coroutine)};
    const int results = original(lua);
    if (!lua_toboolean(lua, -results)) passOnIfFatal(lua, lua_status(coroutine));
    return results;
}

lua_CFunction upvalueFunction(lua_State* lua, int number) {
    return lua_tocfunction(lua, lua_upvalueindex(number));
}

int closeWith(lua_State* lua, lua_CFunction original) {
    // Lua 5.4.4 does not count these towards its limit on nested calls, and would overflow the C stack.
    constexpr int mostNested = 4;
    struct Count {
        int& count;
        ~Count() { --count; }
    } const closing{++Sandbox::of(lua).coroutinesClosing};
    if (closing.count > mostNested) fail(lua, "Too many coroutines are closing inside each other.");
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

/// That hooks run in a coroutine is no business of a script's.
bool isHookCoroutine(lua_State* lua) {
    return Sandbox::of(lua).hookCoroutine() == lua;
}

int running(lua_State* lua) {
    lua_pushthread(lua);
    return 1 + giveBoolean(lua, isHookCoroutine(lua));
}

int yield(lua_State* lua) {
    if (isHookCoroutine(lua)) fail(lua, "A hook cannot yield: only a coroutine can.");
    return lua_yield(lua, lua_gettop(lua));
}

void mendCoroutineLibrary(lua_State* lua) {
    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, wrap, 2);
    lua_setfield(lua, -2, "wrap");
    wrapFunctions(lua, {{"resume", [](lua_State* l) { return runCoroutine(l, upvalueFunction(l, 1)); }},
                        {"close", [](lua_State* l) { return closeWith(l, upvalueFunction(l, 1)); }}});
    setFunctions(lua, {{"running", running}, {"yield", yield}});
}

int load(lua_State* lua) {
    const std::string_view text = textArgument(lua, 1);
    const bool hasEnvironment = !lua_isnone(lua, 4);
    if (!compile(lua, text, luaL_optstring(lua, 2, "=(load)"))) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (hasEnvironment) {
        lua_pushvalue(lua, 4);
        lua_setupvalue(lua, -2, 1);
    }
    return 1;
}

int setMetatable(lua_State* lua) {
    for (const char* field : {"__gc", "__mode"}) {
        if (!lua_istable(lua, 2)) break;
        lua_pushstring(lua, field);
        if (lua_rawget(lua, 2) != LUA_TNIL)
            fail(lua, concat("`", field, "` is refused: a run would depend on when garbage is collected."));
        lua_pop(lua, 1);
    }
    return callOriginal(lua);
}

/// A script could add `__mode` to a metatable that is already in use, and Lua has no hook for that. So the
/// text by which the collector knows the field is respelled, once our own weak tables have it as a key.
/// Lua keeps that text for ever, and from then on makes another for a script's "__mode".
void reserveWeakness(lua_State* lua) {
    for (const auto& [slot, mode] : {std::pair(WeakKeys, "k"), std::pair(WeakValues, "v")}) {
        lua_createtable(lua, 0, 1);
        lua_pushstring(lua, mode);
        lua_setfield(lua, -2, "__mode");
        setRegistered(lua, slot);
    }
    auto unguessable =
        static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
    unguessable = nextBits(unguessable);
    std::memcpy(const_cast<char*>(lua_pushstring(lua, "__mode")), &unguessable, std::strlen("__mode"));
    lua_pop(lua, 1);
}

int toString(lua_State* lua) {
    luaL_checkany(lua, 1);
    pushShown(lua, 1);
    return 1;
}

int collectGarbage(lua_State* lua) {
    fail(lua, "`collectgarbage` is refused: a run would depend on when garbage is collected.");
}

void mendBaseLibrary(lua_State* lua) {
    for (const char* name : {"dofile", "loadfile", "print", "warn"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
    setFunctions(lua, {{"collectgarbage", collectGarbage},
                       {"load", load},
                       {"pcall", pcall},
                       {"tostring", toString},
                       {"xpcall", xpcall}});
    wrapFunctions(lua, {{"setmetatable", setMetatable}});
    addOrderedTraversal(lua);
}

void mendMathLibrary(lua_State* lua) {
    setFunctions(lua, {{"random", random}, {"randomseed", randomSeed}});
    // Whether Lua 5.3's leftovers are there depends on how the library was built.
    for (const char* name : {"atan2", "cosh", "frexp", "ldexp", "log10", "pow", "sinh", "tanh"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

/// Not by luaL_requiref: with its list of modules, messages would name a function by whichever of its
/// names comes first in a hash table.
void open(lua_State* lua, const char* name, lua_CFunction opener, void (*mend)(lua_State*)) {
    lua_pushcfunction(lua, opener);
    lua_call(lua, 0, 1);
    if (mend) mend(lua);
    lua_setglobal(lua, name);
}

}  // namespace

void openLibrary(lua_State* lua) {
    reserveWeakness(lua);
    registerWeakTable(lua, ShownNumbers, WeakKeys);
    open(lua, "_G", luaopen_base, mendBaseLibrary);
    open(lua, "coroutine", luaopen_coroutine, mendCoroutineLibrary);
    open(lua, "math", luaopen_math, mendMathLibrary);
    open(lua, "string", luaopen_string, mendStringLibrary);
    open(lua, "table", luaopen_table, mendTableLibrary);
    open(lua, "utf8", luaopen_utf8, nullptr);
}

std::string_view pushShown(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    const bool isPlain = lua_type(lua, index) < LUA_TTABLE || luaL_getmetafield(lua, index, "__tostring");
    lua_settop(lua, top);
    if (isPlain) {
        luaL_tolstring(lua, index, nullptr);
        return textAt(lua, -1);
    }

    // In the place of its address, a thing gets a number when it is first shown.
    const bool isNamed = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    std::string shown = isNamed ? lua_tostring(lua, -1) : luaL_typename(lua, index);
    Sandbox& sandbox = Sandbox::of(lua);
    pushRegistered(lua, ShownNumbers);
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        shown += concat(": #", lua_tointeger(lua, -1));
    } else if (!sandbox.isDrawing) {
        shown += concat(": #", ++sandbox.thingsShown);
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, sandbox.thingsShown);
        lua_rawset(lua, -4);
    }
    lua_settop(lua, top);
    pushText(lua, shown);
    return textAt(lua, -1);
}

bool compile(lua_State* lua, std::string_view text, const char* name) {
    // In small pieces, as some texts take Lua quadratic time.
    const auto read = [](lua_State* l, void* unread, std::size_t* size) {
        Sandbox::of(l).watchdog().check(l);
        std::string_view& rest = *static_cast<std::string_view*>(unread);
        const std::string_view piece = rest.substr(0, 256);
        rest.remove_prefix(*size = piece.size());
        return piece.data();
    };
    const int status = lua_load(lua, read, &text, name, "t");
    if (status != LUA_OK) passOnIfFatal(lua, status);
    return status == LUA_OK;
}

}  // namespace loopgraph::script
