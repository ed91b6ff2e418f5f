// The string functions that could outlast the time limit or show an address.

#include <algorithm>
#include <cstring>

#include "core/model/text.hpp"
#include "core/script/pattern_matcher.hpp"
#include "core/script/sandbox.hpp"
#include "core/script/standard_library.hpp"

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

/// Has `give(matcher, start, end)` push the results for the first match.
template <class Give>
int search(lua_State* lua, const Give& give) {
    const std::string_view text = textArgument(lua, 1);
    std::string_view pattern = textArgument(lua, 2);
    const bool isAnchored = takeAnchor(pattern);
    PatternMatcher matcher(lua, text, pattern);
    for (std::size_t start = startArgument(lua, 3, text); start <= text.size(); ++start) {
        if (const auto end = matcher.matchAt(start)) return give(matcher, start, *end);
        if (isAnchored) break;
    }
    return returnNil(lua);
}

int find(lua_State* lua) {
    const std::string_view text = textArgument(lua, 1);
    const std::string_view sought = textArgument(lua, 2);
    if (!lua_toboolean(lua, 4) && sought.find_first_of("^$*+?.([%-") != std::string_view::npos) {
        return search(lua, [&](const PatternMatcher& matcher, std::size_t start, std::size_t end) {
            const int range = returnValues(lua, start + 1, end);
            return range + (matcher.captureCount() > 0 ? matcher.pushCaptures() : 0);
        });
    }
    const std::size_t from = startArgument(lua, 3, text);
    if (from > text.size()) return returnNil(lua);
    // Unlike std::string_view::find, this takes linear time on any text.
    const void* found = memmem(text.data() + from, text.size() - from, sought.data(), sought.size());
    if (!found) return returnNil(lua);
    const std::size_t start = static_cast<const char*>(found) - text.data();
    return returnValues(lua, start + 1, start + sought.size());
}

int match(lua_State* lua) {
    return search(
        lua, [](const PatternMatcher& matcher, std::size_t, std::size_t) { return matcher.pushCaptures(); });
}

/// How far a search for all matches has come. No match may end where the one before it did.
struct MatchCursor {
    std::size_t at;
    std::optional<std::size_t> lastEnd;

    bool matches(PatternMatcher& matcher) {
        const std::optional<std::size_t> end = matcher.matchAt(at);
        if (!end || end == lastEnd) return false;
        lastEnd = at = *end;
        return true;
    }
};

/// Its upvalues are the text, the pattern and a MatchCursor.
int nextMatch(lua_State* lua) {
    const std::string_view text = textAt(lua, lua_upvalueindex(1));
    PatternMatcher matcher(lua, text, textAt(lua, lua_upvalueindex(2)));
    for (MatchCursor& cursor = *static_cast<MatchCursor*>(lua_touserdata(lua, lua_upvalueindex(3)));
         cursor.at <= text.size(); ++cursor.at) {
        if (cursor.matches(matcher)) return matcher.pushCaptures();
    }
    return 0;
}

int gmatch(lua_State* lua) {
    const std::size_t start = startArgument(lua, 3, textArgument(lua, 1));
    textArgument(lua, 2);
    lua_settop(lua, 2);
    new (lua_newuserdatauv(lua, sizeof(MatchCursor), 0)) MatchCursor{start, std::nullopt};
    lua_pushcclosure(lua, nextMatch, 3);
    return 1;
}

void addExpanded(lua_State* lua, luaL_Buffer& result, const PatternMatcher& matcher, std::string_view whole) {
    const std::string_view model = textAt(lua, 3);
    for (std::size_t at = 0; at < model.size(); ++at) {
        if (model[at] != '%') {
            luaL_addchar(&result, model[at]);
            continue;
        }
        Sandbox::of(lua).watchdog().check(lua);
        const char name = ++at < model.size() ? model[at] : '\0';
        if (name != '%' && !isDigit(name))
            raiseError(lua, "In a replacement, `%` must be followed by a digit or `%`.");
        if (name == '%' || name == '0') {
            pushText(lua, name == '%' ? "%" : whole);
        } else {
            matcher.pushCapture(name - '1');
        }
        luaL_addvalue(&result);
    }
}

void addReplacement(lua_State* lua, luaL_Buffer& result, const PatternMatcher& matcher,
                    std::string_view whole) {
    if (lua_isstring(lua, 3)) return addExpanded(lua, result, matcher, whole);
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
    if (!lua_isstring(lua, -1))
        raiseError(lua, concat("A ", luaL_typename(lua, -1), " cannot replace a text."));
    luaL_addvalue(&result);
}

int gsub(lua_State* lua) {
    const std::string_view text = textArgument(lua, 1);
    std::string_view pattern = textArgument(lua, 2);
    luaL_argexpected(lua, lua_type(lua, 3) >= LUA_TNUMBER && lua_type(lua, 3) <= LUA_TFUNCTION, 3,
                     "string, table or function");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    const bool isAnchored = takeAnchor(pattern);
    PatternMatcher matcher(lua, text, pattern);
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    lua_Integer count = 0;
    MatchCursor cursor{0, std::nullopt};
    while (count < most) {
        if (const std::size_t start = cursor.at; cursor.matches(matcher)) {
            ++count;
            addReplacement(lua, result, matcher, text.substr(start, cursor.at - start));
        } else if (cursor.at < text.size()) {
            luaL_addchar(&result, text[cursor.at++]);
        } else {
            break;
        }
        if (isAnchored) break;
    }
    luaL_addlstring(&result, text.data() + cursor.at, text.size() - cursor.at);
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

/// Lua's own would copy an empty string a quintillion times, and never reach the memory cap.
int rep(lua_State* lua) {
    luaL_checkinteger(lua, 2);
    const bool isEmpty =
        textArgument(lua, 1).empty() && (lua_isnoneornil(lua, 3) || textArgument(lua, 3).empty());
    return isEmpty ? (pushText(lua, ""), 1) : callOriginal(lua);
}

int format(lua_State* lua) {
    const std::string_view model = textArgument(lua, 1);
    int argument = 1;
    for (std::size_t at = model.find('%'); at < model.size(); at = model.find('%', at + 1)) {
        at = model.find_first_not_of("-+ #.0123456789", at + 1);
        if (at >= model.size()) break;
        if (model[at] == '%') continue;
        if (model[at] == 'p') raiseError(lua, "`%p` is refused: an address differs from run to run.");
        if (++argument > lua_gettop(lua)) break;
        if (model[at] != 's' || lua_type(lua, argument) < LUA_TTABLE) continue;
        pushDisplayText(lua, argument);
        lua_replace(lua, argument);
    }
    return callOriginal(lua);
}

}  // namespace

void patchStringLibrary(lua_State* lua) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    setFunctions(lua, {{"find", find}, {"gmatch", gmatch}, {"gsub", gsub}, {"match", match}});
    wrapFunctions(lua, {{"format", format}, {"rep", rep}});
}

}  // namespace loopgraph::script
