// Loads the game's Lua files. Each is read and compiled once in a run.

#include <algorithm>

#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "core/script/properties.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

constexpr std::size_t mostScriptBytes = std::size_t{16} << 20U;

/// `lib.maps` and `lib/maps` are `lib/maps.lua`, or else `lib/maps/init.lua`.
std::string findModule(lua_State* lua, std::string name) {
    if (name.ends_with(".lua")) return name;
    if (name.find('/') == std::string::npos) std::ranges::replace(name, '.', '/');
    for (const char* ending : {".lua", "/init.lua"}) {
        try {
            readableLoop(lua).read(name + ending, mostScriptBytes);
            return name + ending;
        } catch (const std::runtime_error&) {
            continue;
        }
    }
    return name + ".lua";  // Loading it tells what is wrong.
}

int require(lua_State* lua) {
    const std::string name(StackValue{lua, 1, "name"}.text());
    auto& paths = ScriptContext::of(lua).shared.modulePaths;
    const std::string path = paths.contains(name) ? paths.at(name) : findModule(lua, name);
    lua_settop(lua, 1);
    const int modules = 2;
    pushFromRegistry(lua, Modules);
    const auto remember = [&] {
        pushText(lua, path);
        lua_insert(lua, -2);
        lua_rawset(lua, modules);
    };
    pushText(lua, path);
    if (lua_rawget(lua, modules) != LUA_TNIL) {
        if (!lua_rawequal(lua, -1, modules)) return 1;
        raiseError(lua, concat(cited(path), " has not run to its end: it requires itself, or has failed."));
    }
    writableLoop(lua, "be the first to require a file");
    pushFile(lua, path);
    paths.emplace(name, path);
    lua_pushvalue(lua, modules);  // Marks it as running.
    remember();
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    remember();
    return 1;
}

}  // namespace

void pushFile(lua_State* lua, const std::string& path) {
    ScriptContext& script = ScriptContext::of(lua);
    script.noteFile(path);
    auto& compiled = script.shared.bytecode;
    if (const auto found = compiled.find(path); found != compiled.end()) {
        const std::string& code = found->second;
        if (luaL_loadbufferx(lua, code.data(), code.size(), "", "b") != LUA_OK) lua_error(lua);
        return;
    }

    const Source source(path, script.loop->read(path, mostScriptBytes));
    std::string_view text = source.text();
    if (text.starts_with("#!")) text.remove_prefix(std::min(text.find('\n'), text.size()));
    if (!compile(lua, text, concat("@", path).c_str())) lua_error(lua);
    const auto append = [](lua_State*, const void* piece, std::size_t size, void* code) {
        static_cast<std::string*>(code)->append(static_cast<const char*>(piece), size);
        return 0;
    };
    std::string code;
    lua_dump(lua, append, &code, 0);
    script.shared.budget.bytes += code.size();
    compiled.emplace(path, std::move(code));
}

void bindRequire(lua_State* lua) {
    lua_newtable(lua);
    storeInRegistry(lua, Modules);
    lua_register(lua, "require", catching<require>);
}

}  // namespace loopgraph::script
