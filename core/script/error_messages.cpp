// Turns Lua's errors into messages with a file, a line and the calls that led there.

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>

#include "core/model/text.hpp"
#include "core/script/sandbox.hpp"
#include "core/script/script_body.hpp"

namespace loopgraph::script {
namespace {

struct LuaCall {
    std::string file;
    int line;
    std::string function;
};

/// The innermost calls of Lua functions, up to that many.
std::vector<LuaCall> callsOf(lua_State* lua, std::size_t most) {
    std::vector<LuaCall> calls;
    lua_Debug call;
    for (int level = 0; calls.size() < most && lua_getstack(lua, level, &call); ++level) {
        lua_getinfo(lua, "Sln", &call);
        if (call.currentline < 0) continue;
        const bool isNamed = call.name && *call.name != '?';
        calls.push_back({*call.source == '@' ? call.source + 1 : call.short_src, call.currentline,
                         isNamed ? concat(" in ", cited(call.name)) : ""});
    }
    return calls;
}

std::string describeCalls(const std::vector<LuaCall>& calls, std::size_t most) {
    std::vector<std::string> places;
    for (const LuaCall& call : calls)
        places.push_back(places.size() < most ? concat(call.file, ":", call.line, call.function)
                                              : "and more");
    places.erase(std::unique(places.begin(), places.end()), places.end());  // Recursion says nothing new.
    return places.empty() ? "" : concat(" The calls, innermost first: ", join(places, ", "), ".");
}

/// Takes `FILE:LINE: ` off the message, if it starts so. Lua cuts the front off a long path.
std::optional<LuaCall> takePlace(std::string_view& message, const std::vector<std::string>& files) {
    for (const std::string& file : files) {
        lua_Debug sizes;
        constexpr std::size_t room = sizeof sizes.short_src - 1;
        const std::string cut = file.size() > room ? "..." + file.substr(file.size() - (room - 3)) : file;
        for (const std::string& start : {file + ":", cut + ":"}) {
            if (!message.starts_with(start)) continue;
            int line = 0;
            const char* end = std::from_chars(message.begin() + start.size(), message.end(), line).ptr;
            const std::size_t cause = message.find(": ", end - message.begin());  // Past any column.
            if (line <= 0 || cause == std::string_view::npos) continue;
            message.remove_prefix(cause + 2);
            return LuaCall{file, line, {}};
        }
    }
    return std::nullopt;
}

std::string sentenceOf(std::string_view text) {
    constexpr std::size_t longest = 2000;
    std::string sentence(text.substr(0, longest));
    while (const auto invalid = firstInvalidByte(sentence)) sentence[*invalid] = '?';
    if (!sentence.ends_with('.') && !sentence.ends_with('?') && !sentence.ends_with('!')) sentence += '.';
    return sentence;
}

}  // namespace

void raiseError(lua_State* lua, std::string_view cause) {
    const std::vector<LuaCall> calls = callsOf(lua, 1);
    luaL_checkstack(lua, 1, nullptr);
    pushText(lua,
             calls.empty() ? std::string(cause) : concat(calls[0].file, ":", calls[0].line, ": ", cause));
    lua_error(lua);
    std::abort();
}

void Sandbox::throwError(int status) const {
    std::string cause = concat("The script has raised a ", luaL_typename(hooks_, -1), " as an error.");
    if (lua_type(hooks_, -1) == LUA_TSTRING) cause = textAt(hooks_, -1);
    if (status == LUA_ERRMEM) {
        cause = concat("The game's scripts need more memory than the cap of ",
                       numberText(static_cast<double>(budget_.mostBytes) / (1U << 20U)), " MiB.");
    }

    constexpr std::size_t mostCalls = 12;
    const std::vector<LuaCall> calls = callsOf(hooks_, mostCalls + 1);
    std::string_view rest = cause;
    std::optional<LuaCall> place = takePlace(rest, files_);
    for (const LuaCall& call : calls) {
        if (!place && std::ranges::find(files_, call.file) != files_.end()) place = call;
    }
    if (!place) place = {files_.empty() ? "" : files_.front(), 0, {}};
    const bool callsAddNothing =
        calls.size() == 1 && calls[0].file == place->file && calls[0].line == place->line;
    throw ScriptError(concat(place->file, place->line > 0 ? concat(":", place->line) : "", ": ",
                             sentenceOf(rest), callsAddNothing ? "" : describeCalls(calls, mostCalls)),
                      {place->file, place->line});
}

}  // namespace loopgraph::script
