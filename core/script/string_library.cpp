// The string functions that could outlast the time limit or show an address.

#include <algorithm>
#include <cstring>

#include "core/model/text.hpp"
#include "core/script/library.hpp"
#include "core/script/pattern.hpp"
#include "core/script/sandbox.hpp"

namespace loopgraph::script {
namespace {

/// As an offset, which may lie past the end.
std::size_t startArgument(lua_State* lua, int index, std::string_view text) {
    const lua_Integer position = luaL_optinteger(lua, index, 1);
    if (position >= 0) return std::max<lua_Integer>(position, 1) - 1;
    return std::max<lua_Integer>(position + static_cast<lua_Integer>(text.size()), 0);
}

bool takeAnchor(std::string_view& pattern) {
    if (!pattern.starts_with('^')) return false;
    pattern.remove_prefix(1);
    return true;
}

int pushRange(lua_State* lua, std::size_t start, std::size_t end) {
    lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    return 2;
}

/// Has `give(matcher, start, end)` push the results for the first match.
template <class Give>
int search(lua_State* lua, const Give& give) {
    const std::string_view text = textArgument(lua, 1);
    std::string_view pattern = textArgument(lua, 2);
    const bool isAnchored = takeAnchor(pattern);
    Matcher matcher(lua, text, pattern);
    for (std::size_t start = startArgument(lua, 3, text); start <= text.size(); ++start) {
        if (const auto end = matcher.matchAt(start)) return give(matcher, start, *end);
        if (isAnchored) break;
    }
    return giveNil(lua);
}

int find(lua_State* lua) {
    const std::string_view text = textArgument(lua, 1);
    const std::string_view sought = textArgument(lua, 2);
    if (!lua_toboolean(lua, 4) && sought.find_first_of("^$*+?.([%-") != std::string_view::npos) {
        return search(lua, [&](const Matcher& matcher, std::size_t start, std::size_t end) {
            const int range = pushRange(lua, start, end);
            return range + (matcher.captureCount() > 0 ? matcher.pushCaptures() : 0);
        });
    }
    const std::size_t from = startArgument(lua, 3, text);
    if (from > text.size()) return giveNil(lua);
    // Unlike std::string_view::find, this takes linear time on any text.
    const void* found = memmem(text.data() + from, text.size() - from, sought.data(), sought.size());
    if (!found) return giveNil(lua);
    const std::size_t start = static_cast<const char*>(found) - text.data();
    return pushRange(lua, start, start + sought.size());
}

int match(lua_State* lua) {
    return search(lua,
                  [](const Matcher& matcher, std::size_t, std::size_t) { return matcher.pushCaptures(); });
}

/// How far a walk through all matches has come. No match may end where the one before it did.
struct Walk {
    std::size_t at;
    std::optional<std::size_t> lastEnd;

    bool matches(Matcher& matcher) {
        const std::optional<std::size_t> end = matcher.matchAt(at);
        if (!end || end == lastEnd) return false;
        lastEnd = at = *end;
        return true;
    }
};

/// Its upvalues are the text, the pattern and a Walk.
int nextMatch(lua_State* lua) {
    const std::string_view text = textAt(lua, lua_upvalueindex(1));
    Matcher matcher(lua, text, textAt(lua, lua_upvalueindex(2)));
    for (Walk& walk = *static_cast<Walk*>(lua_touserdata(lua, lua_upvalueindex(3))); walk.at <= text.size();
         ++walk.at) {
        if (walk.matches(matcher)) return matcher.pushCaptures();
    }
    return 0;
}

int gmatch(lua_State* lua) {
    const std::size_t start = startArgument(lua, 3, textArgument(lua, 1));
    textArgument(lua, 2);
    lua_settop(lua, 2);
    new (lua_newuserdatauv(lua, sizeof(Walk), 0)) Walk{start, std::nullopt};
    lua_pushcclosure(lua, nextMatch, 3);
    return 1;
}

void addFilledIn(lua_State* lua, luaL_Buffer& result, const Matcher& matcher, std::string_view whole) {
    const std::string_view model = textAt(lua, 3);
    for (std::size_t at = 0; at < model.size(); ++at) {
        if (model[at] != '%') {
            luaL_addchar(&result, model[at]);
            continue;
        }
        Sandbox::of(lua).watchdog().check(lua);
        const char name = ++at < model.size() ? model[at] : '\0';
        if (name != '%' && !isDigit(name))
            fail(lua, "In a replacement, `%` must be followed by a digit or `%`.");
        if (name == '%' || name == '0') {
            pushText(lua, name == '%' ? "%" : whole);
        } else {
            matcher.pushCapture(name - '1');
        }
        luaL_addvalue(&result);
    }
}

void addReplacement(lua_State* lua, luaL_Buffer& result, const Matcher& matcher, std::string_view whole) {
    if (lua_isstring(lua, 3)) return addFilledIn(lua, result, matcher, whole);
    if (lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_call(lua, matcher.pushCaptures(), 1);
    } else {
        matcher.pushCapture(0);
        lua_gettable(lua, 3);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        pushText(lua, whole);
    }
    if (!lua_isstring(lua, -1)) fail(lua, concat("A ", luaL_typename(lua, -1), " cannot replace a text."));
    luaL_addvalue(&result);
}

int gsub(lua_State* lua) {
    const std::string_view text = textArgument(lua, 1);
    std::string_view pattern = textArgument(lua, 2);
    luaL_argexpected(lua, lua_type(lua, 3) >= LUA_TNUMBER && lua_type(lua, 3) <= LUA_TFUNCTION, 3,
                     "string, table or function");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const bool isAnchored = takeAnchor(pattern);
    Matcher matcher(lua, text, pattern);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    lua_Integer count = 0;
    Walk walk{0, std::nullopt};
    while (count < most) {
        if (const std::size_t start = walk.at; walk.matches(matcher)) {
            ++count;
            addReplacement(lua, result, matcher, text.substr(start, walk.at - start));
        } else if (walk.at < text.size()) {
            luaL_addchar(&result, text[walk.at++]);
        } else {
            break;
        }
        if (isAnchored) break;
    }
    luaL_addlstring(&result, text.data() + walk.at, text.size() - walk.at);
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

/// By doubling. Lua's own copies piece by piece, even if that is nothing a quintillion times.
int rep(lua_State* lua) {
    const std::string_view text = textArgument(lua, 1);
    const lua_Integer count = luaL_checkinteger(lua, 2);
    const std::string_view separator = lua_isnoneornil(lua, 3) ? "" : textArgument(lua, 3);
    const std::size_t period = text.size() + separator.size();
    if (count <= 0 || period == 0) return lua_pushliteral(lua, ""), 1;
    luaL_argcheck(lua, count <= LUA_MAXINTEGER / static_cast<lua_Integer>(period), 2, "too many");
    const std::size_t size = period * count;
    luaL_Buffer result;
    char* letters = luaL_buffinitsize(lua, &result, size);
    std::ranges::copy(separator, std::ranges::copy(text, letters).out);
    for (std::size_t done = period; done < size; done *= 2)
        std::memcpy(letters + done, letters, std::min(done, size - done));
    luaL_pushresultsize(&result, size - separator.size());
    return 1;
}

int format(lua_State* lua) {
    const std::string_view model = textArgument(lua, 1);
    int argument = 1;
    for (std::size_t at = model.find('%'); at < model.size(); at = model.find('%', at + 1)) {
        at = model.find_first_not_of("-+ #.0123456789", at + 1);
        if (at >= model.size()) break;
        if (model[at] == '%') continue;
        if (model[at] == 'p') fail(lua, "`%p` is refused: an address differs from run to run.");
        if (++argument > lua_gettop(lua)) break;
        if (model[at] != 's' || lua_type(lua, argument) < LUA_TTABLE) continue;
        pushShown(lua, argument);
        lua_replace(lua, argument);
    }
    return callOriginal(lua);
}

}  // namespace

void patchStringLibrary(lua_State* lua) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    setFunctions(lua, {{"find", find}, {"gmatch", gmatch}, {"gsub", gsub}, {"match", match}, {"rep", rep}});
    wrapFunctions(lua, {{"format", format}});
}

}  // namespace loopgraph::script
