// A stable sort, and the table functions that could be made to run for ever.

#include <algorithm>
#include <numeric>
#include <span>

#include "core/model/text.hpp"
#include "core/script/sandbox.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

lua_Integer lengthOfList(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "invalid length");
    return length;
}

/// Copies `count` items from the first argument to the table `target`, which may be the same.
void copyItems(lua_State* lua, lua_Integer from, lua_Integer count, int target, lua_Integer to) {
    Watchdog& watchdog = Sandbox::of(lua).watchdog();
    const bool isBackwards = to > from && to <= from + (count - 1) && lua_rawequal(lua, 1, target);
    for (lua_Integer done = 0; done < count; ++done) {
        watchdog.check(lua);
        const lua_Integer offset = isBackwards ? count - 1 - done : done;
        lua_geti(lua, 1, from + offset);
        lua_seti(lua, target, to + offset);
    }
}

int insert(lua_State* lua) {
    const lua_Integer end = lengthOfList(lua) + 1;
    const int arguments = lua_gettop(lua);
    if (arguments != 2 && arguments != 3) raiseError(lua, "`table.insert` takes two or three arguments.");
    const lua_Integer at = arguments == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, at >= 1 && at <= end, 2, "position out of bounds");
    if (at < end) copyItems(lua, at, end - at, 1, at + 1);
    lua_seti(lua, 1, at);
    return 0;
}

int remove(lua_State* lua) {
    const lua_Integer last = lengthOfList(lua);
    const lua_Integer at = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, at == last || (at >= 1 && at <= last + 1), 2, "position out of bounds");
    lua_geti(lua, 1, at);
    if (at < last) copyItems(lua, at + 1, last - at, 1, at);
    lua_pushnil(lua);
    lua_seti(lua, 1, std::max(at, last));
    return 1;
}

int move(lua_State* lua) {
    const lua_Integer from = luaL_checkinteger(lua, 2);
    const lua_Integer last = luaL_checkinteger(lua, 3);
    const lua_Integer to = luaL_checkinteger(lua, 4);
    const int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, target, LUA_TTABLE);
    if (from <= last) {
        luaL_argcheck(lua, from > 0 || last < LUA_MAXINTEGER + from, 3, "too many items");
        luaL_argcheck(lua, to <= LUA_MAXINTEGER - (last - from), 4, "past the greatest index");
        copyItems(lua, from, last - from + 1, target, to);
    }
    lua_pushvalue(lua, target);
    return 1;
}

int joinItems(lua_State* lua) {
    const lua_Integer length = lengthOfList(lua);
    const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : textArgument(lua, 2);
    const lua_Integer first = luaL_optinteger(lua, 3, 1);
    const lua_Integer last = luaL_optinteger(lua, 4, length);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer at = first; at <= last; ++at) {
        Sandbox::of(lua).watchdog().check(lua);
        lua_geti(lua, 1, at);
        if (!lua_isstring(lua, -1))
            raiseError(lua, concat("`table.concat` needs texts or numbers, but item ", at, " is a ",
                                   luaL_typename(lua, -1), " value."));
        luaL_addvalue(&text);
        if (at == last) break;
        luaL_addlstring(&text, separator.data(), separator.size());
    }
    luaL_pushresult(&text);
    return 1;
}

/// By std::merge, which unlike std::stable_sort stays in bounds whatever a script's function answers.
template <class IsBefore>
std::span<int> mergeSorted(std::span<int> items, std::span<int> spare, const IsBefore& isBefore) {
    for (std::size_t width = 1; width < items.size(); width *= 2, std::swap(items, spare)) {
        const auto at = [&](std::size_t index) { return items.begin() + std::min(index, items.size()); };
        for (std::size_t start = 0; start < items.size(); start += 2 * width) {
            std::merge(at(start), at(start + width), at(start + width), at(start + 2 * width),
                       spare.begin() + start, isBefore);
        }
    }
    return items;
}

int sort(lua_State* lua) {
    const lua_Integer length = lengthOfList(lua);
    luaL_argcheck(lua, length < INT_MAX, 1, "too many items");
    const bool hasOrder = !lua_isnoneornil(lua, 2);
    if (hasOrder) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    const int copy = 3;
    lua_createtable(lua, static_cast<int>(length), 0);
    copyItems(lua, 1, length, copy, 1);

    const auto size = static_cast<std::size_t>(length);
    auto* indices = static_cast<int*>(lua_newuserdatauv(lua, 2 * size * sizeof(int), 0));
    std::iota(indices, indices + size, 1);
    Watchdog& watchdog = Sandbox::of(lua).watchdog();
    const auto isBefore = [&](int a, int b) {
        watchdog.check(lua);
        lua_settop(lua, copy + 1);
        if (hasOrder) lua_pushvalue(lua, 2);
        lua_rawgeti(lua, copy, a);
        lua_rawgeti(lua, copy, b);
        if (!hasOrder) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
        lua_call(lua, 2, 1);
        return lua_toboolean(lua, -1) != 0;
    };
    lua_Integer at = 0;
    for (const int index : mergeSorted({indices, size}, {indices + size, size}, isBefore)) {
        lua_rawgeti(lua, copy, index);
        lua_seti(lua, 1, ++at);
    }
    return 0;
}

}  // namespace

void patchTableLibrary(lua_State* lua) {
    setFunctions(
        lua, {{"concat", joinItems}, {"insert", insert}, {"move", move}, {"remove", remove}, {"sort", sort}});
    lua_getfield(lua, -1, "unpack");
    lua_setglobal(lua, "unpack");  // Where libraries for Lua 5.1 look for it.
}

}  // namespace loopgraph::script
