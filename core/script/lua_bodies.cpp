#include "core/script/lua_bodies.hpp"

#include "core/model/text.hpp"
#include "core/script/garbage_collection.hpp"
#include "core/script/objects.hpp"
#include "core/world/digest.hpp"

namespace loopgraph {
namespace script {
namespace {

constexpr std::uint64_t updatesBetweenWeakClearings = 300;

void pushEvent(lua_State* lua, const InputEvent& input) {
    lua_createtable(lua, 0, 3);
    if (input.type == InputEvent::Type::Mouse) {
        putField(lua, "type", "mouse");
        putField(lua, "x", input.mouse.x);
        putField(lua, "y", input.mouse.y);
    } else if (input.type == InputEvent::Type::Wheel) {
        putField(lua, "type", "wheel");
        putField(lua, "notches", input.notches);
    } else if (input.type == InputEvent::Type::Command || input.type == InputEvent::Type::Text) {
        putField(lua, "type", input.type == InputEvent::Type::Text ? "text" : "command");
        putField(lua, "text", input.text);
    } else {
        putField(lua, "type", input.type == InputEvent::Type::Press ? "press" : "release");
        putField(lua, "key", input.key);
    }
}

/// Says whether there is one. It ignores a metatable on the globals, which may refuse undeclared names.
bool pushHook(lua_State* lua, const char* name) {
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    const int type = lua_rawget(lua, -2);
    if (type == LUA_TNIL || type == LUA_TFUNCTION) return type == LUA_TFUNCTION;
    raiseError(lua, concat("The global `", name, "` is a hook, and must be a function, not a ",
                           lua_typename(lua, type), "."));
}

class LuaBody final : public ScriptBody {
public:
    LuaBody(SharedScriptState& shared, std::string path) : script_(shared), path_(std::move(path)) {}

    void init(Services& loop) override {
        script_.loop = &loop;
        script_.randomState = static_cast<std::uint64_t>(loop.random() * 0x1p53);
        script_.drawingRandomState = ~script_.randomState;
        script_.runWithoutLimits([&](lua_State* lua) {
            for (const auto bind :
                 {bindLoop, bindInput, bindRequire, bindKept, bindStore, bindWorld, bindDrawing, bindSound})
                bind(lua);
            lua_newtable(lua);
            script_.lastBuiltIn = Sandbox::ageOf(lua, -1);
        });
        script_.run([&](lua_State* lua) {
            pushFile(lua, path_);
            lua_call(lua, 0, 0);
        });
        call("init");
    }

    void finish(Services& /*loop*/) override { call("finish"); }
    void pause(Services& /*loop*/) override { call("pause"); }

    void resume(Services& /*loop*/, std::string_view result) override {
        call("resume", [&](lua_State* lua) { result.empty() ? lua_pushnil(lua) : pushText(lua, result); });
    }

    void event(Services& /*loop*/, const InputEvent& input) override {
        call("event", [&](lua_State* lua) { pushEvent(lua, input); });
    }

    void update(Services& /*loop*/, double dt) override { call("update", dt); }
    void afterPhysics(Services& /*loop*/, double dt) override { call("after_physics", dt); }

    void runUpdate(const std::function<void()>& update) override {
        script_.run([&](lua_State* lua) {
            update();
            forgetRemovedObjects(lua);
            if (++updates_ % updatesBetweenWeakClearings == 0) clearWeakEntries(lua);
        });
    }

    void draw(const Services& /*loop*/, DrawList& screen, double alpha) const override {
        // An error halts the run, so nothing needs to be put back after one.
        script_.screen = &screen;
        script_.isDrawing = true;
        call("draw", alpha);
        script_.isDrawing = false;
    }

    std::size_t memory() const override { return script_.bytes(); }

    void inspect(const StateVisitor& show) const override {
        script_.runWithoutLimits([&](lua_State* lua) { inspectScript(lua, show); });
    }

    void addTo(Digest& digest) const override {
        digest.add(script_.randomState);
        inspect([&](int depth, std::string_view name, std::string_view value) {
            digest.add(depth, name, value);
        });
    }

private:
    template <std::invocable<lua_State*> PushArguments>
    void call(const char* hook, const PushArguments& pushArguments) const {
        script_.run([&](lua_State* lua) {
            const int top = lua_gettop(lua);
            if (pushHook(lua, hook)) {
                const int function = lua_gettop(lua);
                pushArguments(lua);
                lua_call(lua, lua_gettop(lua) - function, 0);
            }
            lua_settop(lua, top);
        });
    }
    void call(const char* hook) const {
        call(hook, [](lua_State*) {});
    }
    void call(const char* hook, double number) const {
        call(hook, [&](lua_State* lua) { lua_pushnumber(lua, number); });
    }

    mutable ScriptContext script_;  // Even reading a Lua state moves its stack.
    std::string path_;
    std::uint64_t updates_ = 0;
};

}  // namespace

void refuseInDraw(lua_State* lua, std::string_view action) {
    raiseError(lua,
               concat("`draw` cannot ", action, ": it runs at the frame rate, and must change nothing."));
}

}  // namespace script

LuaBodies::LuaBodies(const ScriptLimits& limits)
    : shared_(std::make_unique<script::SharedScriptState>(limits)) {}

LuaBodies::~LuaBodies() = default;

std::unique_ptr<ScriptBody> LuaBodies::makeBody(const std::string& path) {
    return std::make_unique<script::LuaBody>(*shared_, path);
}

}  // namespace loopgraph
