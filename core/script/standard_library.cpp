#include "core/script/standard_library.hpp"

#include <array>

#include "core/model/text.hpp"
#include "core/script/garbage_collection.hpp"
#include "core/script/kept_bindings.hpp"
#include "core/script/key_index.hpp"
#include "core/script/sandbox.hpp"

namespace loopgraph::script {
namespace {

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
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL)
            raiseError(lua, "`__gc` is refused: a run would depend on when garbage is collected.");
        noteMetatable(lua, 2);
        lua_settop(lua, 2);
    }
    dropIndex(lua);
    return callOriginal(lua);
}

int getMetatable(lua_State* lua) {
    const bool isHidden = lua_istable(lua, 1) && (!hasOwnMetatable(lua, 1) || keptTableAt(lua, 1));
    return isHidden ? returnNil(lua) : callOriginal(lua);
}

int toString(lua_State* lua) {
    luaL_checkany(lua, 1);
    pushDisplayText(lua, 1);
    return 1;
}

/// Options that only tune the collector are accepted, and do nothing.
int collectGarbage(lua_State* lua) {
    constexpr std::array<const char*, 11> options{"collect",     "count",        "isrunning", "step",
                                                  "stop",        "restart",      "setpause",  "setstepmul",
                                                  "incremental", "generational", nullptr};
    const std::string_view option = options[luaL_checkoption(lua, 1, "collect", options.data())];
    if (option == "count")
        raiseError(lua, "`collectgarbage(\"count\")` is refused: it differs from run to run.");
    if (option == "step" || option == "isrunning") return returnValues(lua, true);
    if (option == "collect" && !Sandbox::of(lua).isDrawing) {
        dropHookIndexes(lua);
        clearWeakEntries(lua);
    }
    return returnValues(lua, 0);
}

void patchBaseLibrary(lua_State* lua) {
    for (const char* name : {"dofile", "loadfile", "print", "warn"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
    setFunctions(
        lua,
        {{"collectgarbage", collectGarbage}, {"load", load}, {"loadstring", load}, {"tostring", toString}});
    wrapFunctions(lua, {{"getmetatable", getMetatable}, {"setmetatable", setMetatable}});
    addOrderedTraversal(lua);
    addProtectedCalls(lua);
}

/// It avoids luaL_requiref: with that list of modules, Lua's messages would call a function by whichever of
/// its names comes first in a hash table.
void open(lua_State* lua, const char* name, lua_CFunction opener, void (*patch)(lua_State*)) {
    lua_pushcfunction(lua, opener);
    lua_call(lua, 0, 1);
    if (patch) patch(lua);
    lua_setglobal(lua, name);
}

}  // namespace

void openLibrary(lua_State* lua) {
    registerWeakTable(lua, Metatables, "k");
    registerWeakTable(lua, DisplayNumbers, "k");
    open(lua, "_G", luaopen_base, patchBaseLibrary);
    open(lua, "coroutine", luaopen_coroutine, patchCoroutineLibrary);
    open(lua, "math", luaopen_math, patchMathLibrary);
    open(lua, "string", luaopen_string, patchStringLibrary);
    open(lua, "table", luaopen_table, patchTableLibrary);
    open(lua, "utf8", luaopen_utf8, nullptr);
}

std::string_view pushDisplayText(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    const bool isPlain = lua_type(lua, index) < LUA_TTABLE || luaL_getmetafield(lua, index, "__tostring");
    lua_settop(lua, top);
    if (isPlain) {
        luaL_tolstring(lua, index, nullptr);
        return textAt(lua, -1);
    }

    // Instead of its address, a value gets a number when it is first shown.
    const bool isNamed = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    std::string shown = isNamed ? lua_tostring(lua, -1) : luaL_typename(lua, index);
    Sandbox& sandbox = Sandbox::of(lua);
    pushFromRegistry(lua, DisplayNumbers);
    lua_pushvalue(lua, index);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        shown += concat(": #", lua_tointeger(lua, -1));
    } else if (!sandbox.isDrawing) {
        shown += concat(": #", ++sandbox.lastDisplayNumber);
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, sandbox.lastDisplayNumber);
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
    if (status != LUA_OK) rethrowIfFatal(lua, status);
    return status == LUA_OK;
}

}  // namespace loopgraph::script
