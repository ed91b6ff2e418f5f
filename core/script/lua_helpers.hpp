#pragma once

#include <concepts>
#include <initializer_list>
#include <stdexcept>
#include <string_view>
#include <utility>

#include <lua.hpp>

// What all the bindings share. Lua is built as C++, so its errors run destructors.

// The sandbox relies on three things that Lua's manual leaves open, and sandbox_test checks them: a table or
// function is one block of memory, a short string has one address, and a hook can be set at any moment.
static_assert(LUA_VERSION_NUM == 504 && LUA_VERSION_RELEASE_NUM >= 50403,
              "Scripts need Lua 5.4, from 5.4.3 on.");

namespace loopgraph::script {

/// Raises a Lua error, placed at the innermost line of Lua.
[[noreturn]] void raiseError(lua_State* lua, std::string_view cause);

/// Turns the function's C++ exceptions into Lua errors.
template <lua_CFunction function>
int catching(lua_State* lua) {
    try {
        return function(lua);
    } catch (const std::exception& error) {
        raiseError(lua, error.what());
    }
}

/// The value must be a text or a number.
inline std::string_view textAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* letters = lua_tolstring(lua, index, &size);
    return {letters, size};
}

inline std::string_view textArgument(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* letters = luaL_checklstring(lua, index, &size);
    return {letters, size};
}

inline void pushText(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

inline void push(lua_State* lua, bool value) {
    lua_pushboolean(lua, value);
}
inline void push(lua_State* lua, double value) {
    lua_pushnumber(lua, value);
}
inline void push(lua_State* lua, std::string_view value) {
    pushText(lua, value);
}
/// Without this, a literal would be pushed as true.
inline void push(lua_State* lua, const char* value) {
    lua_pushstring(lua, value);
}
template <std::integral Whole>
void push(lua_State* lua, Whole value) {
    lua_pushinteger(lua, static_cast<lua_Integer>(value));
}

/// These push the results of a Lua function, and give their number.
template <class... Values>
int returnValues(lua_State* lua, const Values&... values) {
    (push(lua, values), ...);
    return sizeof...(values);
}
inline int returnNil(lua_State* lua) {
    lua_pushnil(lua);
    return 1;
}

/// Pops a value, and puts it at the end of the list at that index.
inline void appendTo(lua_State* lua, int list) {
    lua_rawseti(lua, list, static_cast<lua_Integer>(lua_rawlen(lua, list)) + 1);
}

using Functions = std::initializer_list<luaL_Reg>;

/// Puts them into the table on top of the stack.
inline void setFunctions(lua_State* lua, Functions functions) {
    for (const luaL_Reg& entry : functions) {
        lua_pushcfunction(lua, entry.func);
        lua_setfield(lua, -2, entry.name);
    }
}

/// Replaces the functions of those names. The new ones reach the old by callOriginal().
inline void wrapFunctions(lua_State* lua, Functions functions) {
    for (const luaL_Reg& entry : functions) {
        lua_getfield(lua, -1, entry.name);
        lua_pushcclosure(lua, entry.func, 1);
        lua_setfield(lua, -2, entry.name);
    }
}

inline void setGlobalTable(lua_State* lua, const char* name, Functions functions) {
    lua_createtable(lua, 0, static_cast<int>(functions.size()));
    setFunctions(lua, functions);
    lua_setglobal(lua, name);
}

/// No script can read or replace it, so its functions can trust their first argument.
inline void pushMetatable(lua_State* lua, std::string_view name, Functions functions) {
    lua_createtable(lua, 0, static_cast<int>(functions.size()) + 2);
    setFunctions(lua, functions);
    for (const char* field : {"__name", "__metatable"}) {
        pushText(lua, name);
        lua_setfield(lua, -2, field);
    }
}

/// Calls the function that was wrapped, with the arguments that are on the stack now.
inline int callOriginal(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

}  // namespace loopgraph::script
