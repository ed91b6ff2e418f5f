// Lists a script's memory, for a debugger and for the hash of a run.

#include <unordered_map>

#include "core/model/text.hpp"
#include "core/script/kept_bindings.hpp"
#include "core/script/objects.hpp"
#include "core/script/standard_library.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph::script {
namespace {

class StateLister {
public:
    StateLister(lua_State* lua, const ScriptBody::StateVisitor& show) : lua_(lua), show_(show) {}

    void showGlobals() {
        lua_pushglobaltable(lua_);
        forEachField(lua_, -1, [&](int key, int value) {
            const std::string name = nameAt(key);
            if (!isBuiltIn(value) && name != "_VERSION") showValue(0, name, value);
        });
    }

    /// Pops the value that it shows.
    void showTop(int depth, std::string_view name) {
        showValue(depth, name, lua_gettop(lua_));
        lua_pop(lua_, 1);
    }

private:
    bool isBuiltIn(int index) const {
        return lua_type(lua_, index) >= LUA_TTABLE &&
               Sandbox::ageOf(lua_, index) < ScriptContext::of(lua_).lastBuiltIn && !keptTableAt(lua_, index);
    }

    std::string nameAt(int key) {
        if (lua_type(lua_, key) == LUA_TSTRING && isIdentifier(textAt(lua_, key)))
            return std::string(textAt(lua_, key));
        return concat("[", textFor(key), "]");
    }

    /// It runs no `__tostring`, and leaves no trace that the script could find.
    std::string textFor(int index) {
        switch (lua_type(lua_, index)) {
            case LUA_TNIL: return "nil";
            case LUA_TBOOLEAN: return lua_toboolean(lua_, index) ? "true" : "false";
            case LUA_TSTRING: return concat("\"", textAt(lua_, index), "\"");
            case LUA_TNUMBER:
                return lua_isinteger(lua_, index) ? concat(lua_tointeger(lua_, index))
                                                  : numberText(lua_tonumber(lua_, index));
            default: break;
        }
        const bool isNamed =
            lua_isuserdata(lua_, index) && luaL_getmetafield(lua_, index, "__name") != LUA_TNIL;
        return concat(isNamed ? lua_tostring(lua_, -1) : luaL_typename(lua_, index), " #",
                      entryFor(index).number);
    }

    struct SeenValue {
        std::size_t number;
        bool isOpened = false;
    };

    SeenValue& entryFor(int index) {
        return entries_.try_emplace(Sandbox::ageOf(lua_, index), SeenValue{entries_.size() + 1})
            .first->second;
    }

    void showValue(int depth, std::string_view name, int index) {
        constexpr int deepest = 64;
        luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
        const int top = lua_gettop(lua_);
        show_(depth, name, textFor(index));
        if (lua_type(lua_, index) >= LUA_TTABLE && depth < deepest && !isBuiltIn(index) &&
            !std::exchange(entryFor(index).isOpened, true))
            showContent(depth + 1, index);
        lua_settop(lua_, top);
    }

    void showContent(int depth, int index) {
        if (lua_isfunction(lua_, index)) return showLocals(depth, index);
        if (!lua_istable(lua_, index) && !pushFieldsOfObject(lua_, index)) return;
        forEachField(lua_, lua_istable(lua_, index) ? index : -1,
                     [&](int key, int value) { showValue(depth, nameAt(key), value); });
    }

    /// The outer locals that a function uses.
    void showLocals(int depth, int function) {
        if (lua_iscfunction(lua_, function)) return;
        for (int number = 1; const char* name = lua_getupvalue(lua_, function, number); ++number) {
            name == std::string_view("_ENV") ? lua_pop(lua_, 1) : showTop(depth, name);
        }
    }

    lua_State* lua_;
    const ScriptBody::StateVisitor& show_;
    std::unordered_map<std::uint64_t, SeenValue> entries_;  // By age.
};

}  // namespace

void inspectScript(lua_State* lua, const ScriptBody::StateVisitor& show) {
    StateLister lister(lua, show);
    lister.showGlobals();
    for (const std::string& name : ScriptContext::of(lua).keptNames) {
        pushKept(lua, name);
        lister.showTop(0, concat("kept.", name));
    }
    pushFromRegistry(lua, Modules);
    forEachField(lua, -1, [&](int key, int value) {
        lua_pushvalue(lua, value);
        lister.showTop(0, concat("require \"", textAt(lua, key), "\""));
    });
    std::size_t count = 0;
    pushFromRegistry(lua, TimerActions);
    forEachField(lua, -1, [&](int /*key*/, int value) {
        lua_pushvalue(lua, value);
        lister.showTop(0, concat("timer ", ++count));
    });
    count = 0;
    for (const ObjectId id : readableLoop(lua).world().objects()) {
        push(lua, id);
        lister.showTop(0, concat("object ", ++count));
        if (const Object* object = readableLoop(lua).world().find(id); object->hooks().touchTile) {
            pushTileHook(lua, *object);
            lister.showTop(0, concat("touch_tile of object ", count));
        }
    }
}

}  // namespace loopgraph::script
