// Loads the game's Lua files. Each is read and compiled once in a run.

#include "core/format/source.hpp"
#include "core/lua/file_references.hpp"
#include "core/lua/syntax.hpp"
#include "core/model/text.hpp"
#include "core/script/properties.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

std::string findModule(lua_State* lua, const std::string& name) {
    const std::vector<std::string> paths = modulePaths(name);
    for (const std::string& path : paths) {
        try {
            if (paths.size() > 1) readableLoop(lua).read(path, mostScriptBytes);
            return path;
        } catch (const std::runtime_error&) {
            continue;
        }
    }
    return paths.front();  // Loading it tells what is wrong.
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
    if (!compile(lua, withoutShebang(source.text()), concat("@", path).c_str())) {
        if (lua_type(lua, -1) == LUA_TSTRING) pushText(lua, explainSyntaxError(textAt(lua, -1)));
        lua_error(lua);
    }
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
