// Signals, variables, params and timers.

#include "core/format/data_file.hpp"
#include "core/model/text.hpp"
#include "core/script/properties.hpp"
#include "core/script/standard_library.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph::script {
namespace {

int signal(lua_State* lua) {
    writableLoop(lua, "raise a signal")
        .signal(Sandbox::of(lua).chargeForHook(lua, StackValue{lua, 1, "name"}.text()));
    return 0;
}

std::string_view lineOfArguments(lua_State* lua) {
    const int count = lua_gettop(lua);
    lua_pushliteral(lua, "");
    for (int index = 1; index <= count; ++index) {
        Sandbox::of(lua).watchdog().check(lua);
        lua_pushstring(lua, index > 1 ? " " : "");
        pushDisplayText(lua, index);
        lua_concat(lua, 3);
    }
    return Sandbox::of(lua).chargeForHook(lua, textAt(lua, -1));
}

int log(lua_State* lua) {
    ScriptContext::of(lua).loop->log(lineOfArguments(lua));
    return 0;
}

int say(lua_State* lua) {
    writableLoop(lua, "say anything").say(lineOfArguments(lua));
    return 0;
}

int getVariable(lua_State* lua) {
    std::visit([&](const auto& value) { push(lua, value); },
               readableLoop(lua).get(StackValue{lua, 2, "name"}.text()));
    return 1;
}

Value valueOf(const StackValue& given) {
    if (lua_isboolean(given.lua, given.index)) return given.as<bool>();
    if (lua_type(given.lua, given.index) == LUA_TNUMBER) return given.as<std::int64_t>();
    if (!lua_isstring(given.lua, given.index)) given.refuse("a whole number, a text, true or false");
    if (firstInvalidByte(given.text()))
        raiseError(given.lua, concat("The text for ", cited(given.name), " is not UTF-8."));
    return std::string(Sandbox::of(given.lua).chargeForHook(given.lua, given.text()));
}

int setVariable(lua_State* lua) {
    const std::string_view name = StackValue{lua, 2, "name"}.text();
    writableLoop(lua, "write a variable").set(name, valueOf({lua, 3, name}));
    return 0;
}

int readJson(lua_State* lua) {
    const Services& loop = writableLoop(lua, "read a file");
    push(lua, loop.readJson(StackValue{lua, 1, "path"}.text()));
    return 1;
}

int loopId(lua_State* lua) {
    return returnValues(lua, readableLoop(lua).id());
}

int clock(lua_State* lua) {
    return returnValues(lua, readableLoop(lua).clock());
}

// A timer's function is kept in TimerActions, by its handle's age, until it has fired for the last time.

constexpr std::size_t timerBytes = 128;

void forgetTimer(lua_State* lua, lua_Integer key) {
    pushFromRegistry(lua, TimerActions);
    if (lua_rawgeti(lua, -1, key) != LUA_TNIL) Sandbox::of(lua).refund(timerBytes);
    lua_pushnil(lua);
    lua_rawseti(lua, -3, key);
    lua_pop(lua, 2);
}

int cancel(lua_State* lua);
constexpr std::array timerProperties{method<cancel>("cancel")};
constexpr PropertySet timerType{"timer", timerProperties};

int cancel(lua_State* lua) {
    const PropertyView& timer = selfView(lua, timerType);
    writableLoop(lua, "cancel a timer").timers().cancel(Timers::Id{timer.number});
    forgetTimer(lua, static_cast<lua_Integer>(timer.handle.age));
    return 0;
}

template <bool repeats>
int startTimer(lua_State* lua) {
    Timers& timers = writableLoop(lua, "start a timer").timers();
    const auto seconds = StackValue{lua, 1, "seconds"}.as<double>();
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    ScriptContext& script = ScriptContext::of(lua);
    PropertyView& timer = pushView(lua, timerType, nullptr);
    const auto key = static_cast<lua_Integer>(timer.handle.age);
    const auto fire = [&script, key] {
        script.run([&](lua_State* l) {
            pushFromRegistry(l, TimerActions);
            lua_rawgeti(l, -1, key);
            if (!repeats) forgetTimer(l, key);
            lua_call(l, 0, 0);
            lua_pop(l, 1);
        });
    };
    timer.number =
        static_cast<std::uint64_t>(repeats ? timers.every(seconds, fire) : timers.after(seconds, fire));
    script.charge(lua, timerBytes);
    pushFromRegistry(lua, TimerActions);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, key);
    lua_pop(lua, 1);
    return 1;
}

}  // namespace

void bindLoop(lua_State* lua) {
    lua_newtable(lua);
    storeInRegistry(lua, TimerActions);
    lua_pushglobaltable(lua);
    setFunctions(lua, {{"after", catching<startTimer<false>>},
                       {"clock", clock},
                       {"every", catching<startTimer<true>>},
                       {"log", catching<log>},
                       {"loop_id", loopId},
                       {"print", catching<log>},
                       {"read_json", catching<readJson>},
                       {"say", catching<say>},
                       {"signal", catching<signal>}});
    lua_pop(lua, 1);

    lua_newtable(lua);
    pushMetatable(lua, "vars", {{"__index", catching<getVariable>}, {"__newindex", catching<setVariable>}});
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "vars");

    const Source params("params", std::string(readableLoop(lua).params()));
    push(lua, dataOf(JsonTree(params).root()));
    lua_setglobal(lua, "params");
}

}  // namespace loopgraph::script
