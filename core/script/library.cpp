#include "core/script/library.hpp"

#include <bit>
#include <chrono>
#include <cstring>

#include "core/model/text.hpp"
#include "core/script/kept.hpp"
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

int getMetatable(lua_State* lua) {
    if (lua_istable(lua, 1) && keptTableAt(lua, 1)) return giveNil(lua);
    stopWatching(lua, 1);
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
    setFunctions(lua, {{"collectgarbage", collectGarbage}, {"load", load}, {"tostring", toString}});
    wrapFunctions(lua, {{"getmetatable", getMetatable}, {"setmetatable", setMetatable}});
    addOrderedTraversal(lua);
    addProtectedCalls(lua);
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
