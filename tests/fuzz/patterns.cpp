// Our matcher of Lua's patterns, held against Lua's own. An input is a pattern, a replacement and a text, on
// three lines.

#include <memory>

#include "core/model/text.hpp"
#include "core/script/sandbox.hpp"
#include "core/script/script_body.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

using namespace script;

constexpr const char* exercise = R"(
  local function show(ok, ...)
    if not ok then return "error\n" end
    local values = {...}
    for i = 1, select("#", ...) do values[i] = ("%q"):format(values[i]) end
    return table.concat(values, " ") .. "\n"
  end
  local function all(...)
    local found = {}
    for first, second in string.gmatch(...) do found[#found + 1] = show(true, first, second) end
    return table.concat(found)
  end
  function try(pattern, replacement, text)
    local start = #replacement - 4
    return show(pcall(string.match, text, pattern)) .. show(pcall(string.find, text, pattern, start))
      .. show(pcall(all, text, pattern, start)) .. show(pcall(string.gsub, text, pattern, replacement))
      .. show(pcall(string.gsub, text, pattern, {a = "A", [1] = 1, b = false}, 3))
  end)";

void prepare(lua_State* lua) {
    require(!luaL_dostring(lua, exercise), "the exercise loads");
}

std::string answerOf(lua_State* lua, std::string_view bytes) {
    lua_getglobal(lua, "try");
    pushText(lua, takeLine(bytes));
    pushText(lua, takeLine(bytes));
    pushText(lua, bytes);
    lua_call(lua, 3, 1);
    std::string answer(textAt(lua, -1));
    lua_pop(lua, 1);
    return answer;
}

struct Ours {
    Ours() { sandbox.run(prepare); }

    ScriptBudget budget{{.time = std::chrono::milliseconds(200)}};
    Sandbox sandbox{budget};
};

struct Original {
    Original() {
        luaL_openlibs(lua.get());
        prepare(lua.get());
    }

    std::unique_ptr<lua_State, decltype(&lua_close)> lua{luaL_newstate(), lua_close};
};

}  // namespace

bool tryPattern(std::string_view bytes) {
    static std::optional<Ours> ours;
    static const Original original;
    std::string answer;
    try {
        if (!ours) ours.emplace();
        ours->sandbox.run([&](lua_State* lua) { answer = answerOf(lua, bytes); });
    } catch (const ScriptError& error) {
        // Lua's own would take as long, and could not be stopped.
        require(!ours || ours->sandbox.watchdog().isTimeUp(), "only time stops a match", error.what());
        ours.reset();
        return false;
    }
    const std::string expected = answerOf(original.lua.get(), bytes);
    require(answer == expected, "a pattern matches as in Lua", concat(answer, "and not\n", expected));
    return !answer.starts_with("error");
}

}  // namespace loopgraph::fuzz
