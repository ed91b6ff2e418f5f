// Signals, variables, params, input and timers.

#include <charconv>

#include "core/format/json_tree.hpp"
#include "core/model/text.hpp"
#include "core/script/library.hpp"
#include "core/script/properties.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph::script {
namespace {

/// What a run, or whoever watches it, may come to hold for a text that it is handed.
std::string_view handedOver(lua_State* lua, std::string_view text) {
    constexpr std::size_t overhead = 256;
    Sandbox::of(lua).chargeForNow(lua, overhead + text.size());
    return text;
}

int signal(lua_State* lua) {
    changing(lua, "raise a signal").signal(handedOver(lua, Given{lua, 1, "name"}.text()));
    return 0;
}

std::string_view lineOfArguments(lua_State* lua) {
    const int count = lua_gettop(lua);
    lua_pushliteral(lua, "");
    for (int index = 1; index <= count; ++index) {
        Sandbox::of(lua).watchdog().check(lua);
        lua_pushstring(lua, index > 1 ? " " : "");
        pushShown(lua, index);
        lua_concat(lua, 3);
    }
    return handedOver(lua, textAt(lua, -1));
}

int log(lua_State* lua) {
    Script::of(lua).loop->log(lineOfArguments(lua));
    return 0;
}

int say(lua_State* lua) {
    changing(lua, "say anything").say(lineOfArguments(lua));
    return 0;
}

int getVariable(lua_State* lua) {
    std::visit([&](const auto& value) { push(lua, value); }, reading(lua).get(Given{lua, 2, "name"}.text()));
    return 1;
}

Value valueOf(const Given& given) {
    if (lua_isboolean(given.lua, given.index)) return given.as<bool>();
    if (lua_type(given.lua, given.index) == LUA_TNUMBER) return given.as<std::int64_t>();
    if (!lua_isstring(given.lua, given.index)) given.refuse("a whole number, a text, true or false");
    if (firstInvalidByte(given.text()))
        fail(given.lua, concat("The text for ", cited(given.name), " is not UTF-8."));
    return std::string(handedOver(given.lua, given.text()));
}

int setVariable(lua_State* lua) {
    const std::string_view name = Given{lua, 2, "name"}.text();
    changing(lua, "write a variable").set(name, valueOf({lua, 3, name}));
    return 0;
}

void pushJson(lua_State* lua, JsonValue value) {
    luaL_checkstack(lua, 4, nullptr);
    lua_Integer whole = 0;
    switch (value.type()) {
        case JsonType::Null: return lua_pushnil(lua);
        case JsonType::Boolean: return push(lua, value.text() == "true");
        case JsonType::Text: return push(lua, value.text());
        case JsonType::Number: {
            const auto [end, error] = std::from_chars(value.text().begin(), value.text().end(), whole);
            return error == std::errc() && end == value.text().end() ? push(lua, whole)
                                                                     : push(lua, value.number());
        }
        case JsonType::List:
            lua_newtable(lua);
            return value.forEachItem([&](JsonValue item) {
                pushJson(lua, item);
                lua_rawseti(lua, -2, ++whole);
            });
        case JsonType::Object:
            lua_newtable(lua);
            return value.forEachField([&](std::string_view name, JsonValue item) {
                pushText(lua, name);
                pushJson(lua, item);
                lua_rawset(lua, -3);
            });
    }
}

template <auto ask>
int askOfInput(lua_State* lua) {
    push(lua, (reading(lua).*ask)(Given{lua, 1, "name"}.text()));
    return 1;
}

int mouse(lua_State* lua) {
    const Point point = reading(lua).mouse();
    return givePair(lua, point.x, point.y);
}

int loopId(lua_State* lua) {
    push(lua, reading(lua).id());
    return 1;
}

int clock(lua_State* lua) {
    push(lua, reading(lua).clock());
    return 1;
}

// A timer's function is kept in TimerActions, by its handle's age, until it has fired for the last time.

constexpr std::size_t timerBytes = 128;

void forgetTimer(lua_State* lua, lua_Integer key) {
    pushRegistered(lua, TimerActions);
    if (lua_rawgeti(lua, -1, key) != LUA_TNIL) Sandbox::of(lua).refund(timerBytes);
    lua_pushnil(lua);
    lua_rawseti(lua, -3, key);
    lua_pop(lua, 2);
}

int cancel(lua_State* lua);
constexpr std::array timerProperties{method<cancel>("cancel")};
constexpr Shape timerShape{"timer", timerProperties};

int cancel(lua_State* lua) {
    const View& timer = selfView(lua, timerShape);
    changing(lua, "cancel a timer").timers().cancel(Timers::Id{timer.number});
    forgetTimer(lua, static_cast<lua_Integer>(timer.handle.age));
    return 0;
}

template <bool repeats>
int startTimer(lua_State* lua) {
    Timers& timers = changing(lua, "start a timer").timers();
    const auto seconds = Given{lua, 1, "seconds"}.as<double>();
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    Script& script = Script::of(lua);
    View& timer = pushView(lua, timerShape, nullptr);
    const auto key = static_cast<lua_Integer>(timer.handle.age);
    const auto fire = [&script, key] {
        script.run([&](lua_State* l) {
            pushRegistered(l, TimerActions);
            lua_rawgeti(l, -1, key);
            if (!repeats) forgetTimer(l, key);
            lua_call(l, 0, 0);
            lua_pop(l, 1);
        });
    };
    timer.number =
        static_cast<std::uint64_t>(repeats ? timers.every(seconds, fire) : timers.after(seconds, fire));
    script.charge(lua, timerBytes);
    pushRegistered(lua, TimerActions);
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, key);
    lua_pop(lua, 1);
    return 1;
}

}  // namespace

void bindLoop(lua_State* lua) {
    lua_newtable(lua);
    setRegistered(lua, TimerActions);
    lua_pushglobaltable(lua);
    setFunctions(lua, {{"after", bridged<startTimer<false>>},
                       {"clock", clock},
                       {"every", bridged<startTimer<true>>},
                       {"log", bridged<log>},
                       {"loop_id", loopId},
                       {"print", bridged<log>},
                       {"say", bridged<say>},
                       {"signal", bridged<signal>}});
    lua_pop(lua, 1);
    setGlobalTable(lua, "input",
                   {{"held", bridged<askOfInput<&Services::held>>},
                    {"held_for", bridged<askOfInput<&Services::heldFor>>},
                    {"mouse", mouse},
                    {"pressed", bridged<askOfInput<&Services::pressed>>},
                    {"released", bridged<askOfInput<&Services::released>>}});

    lua_newtable(lua);
    pushMetatable(lua, "vars", {{"__index", bridged<getVariable>}, {"__newindex", bridged<setVariable>}});
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "vars");

    const Source params("params", std::string(reading(lua).params()));
    pushJson(lua, JsonTree(params).root());
    lua_setglobal(lua, "params");
}

}  // namespace loopgraph::script
