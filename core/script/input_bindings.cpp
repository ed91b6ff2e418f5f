// The table `input`: keys, the mouse, the gamepad, typed text and the loop's menu.

#include "core/model/axes.hpp"
#include "core/script/properties.hpp"
#include "loopgraph/body.hpp"

namespace loopgraph::script {
namespace {

template <auto ask>
int queryInput(lua_State* lua) {
    return returnValues(lua, (readableLoop(lua).*ask)(StackValue{lua, 1, "name"}.text()));
}

int mouse(lua_State* lua) {
    const Point point = readableLoop(lua).mouse();
    return returnValues(lua, point.x, point.y);
}

int wheelNotches(lua_State* lua) {
    return returnValues(lua, readableLoop(lua).wheel());
}

int axisValue(lua_State* lua) {
    const std::string_view name = StackValue{lua, 1, "name"}.text();
    const std::optional<PadAxis> axis = axisNamed(name);
    if (!axis) raiseError(lua, unknownAxisMessage(name));
    return returnValues(lua, readableLoop(lua).axis(*axis));
}

template <auto show>
int showOrHide(lua_State* lua) {
    (writableLoop(lua, "show or hide that").*show)(StackValue{lua, 1, "shown"}.as<bool>());
    return 0;
}

constexpr std::array textRequestProperties{
    Property{"text", nullptr,
             [](const StackValue& given, void* target) {
                 static_cast<TextRequest*>(target)->text = given.text();
             }},
    Property{"max", nullptr,
             [](const StackValue& given, void* target) {
                 static_cast<TextRequest*>(target)->maxLength =
                     static_cast<std::size_t>(given.whole(1, TextRequest::longest));
             }},
    field<&TextRequest::at, &Point::x>("x"), field<&TextRequest::at, &Point::y>("y")};
constexpr PropertySet textRequestType{"text request", textRequestProperties};

int startText(lua_State* lua) {
    TextRequest request;
    readOptions({lua, 1, "options"}, textRequestType, &request);
    writableLoop(lua, "take text").startText(request);
    return 0;
}

int stopText(lua_State* lua) {
    writableLoop(lua, "stop taking text").stopText();
    return 0;
}

int typedText(lua_State* lua) {
    return returnValues(lua, readableLoop(lua).typedText());
}

int menuEntries(lua_State* lua) {
    lua_newtable(lua);
    for (const MenuChoice& entry : readableLoop(lua).menu()) {
        lua_createtable(lua, 0, 3);
        putField(lua, "choice", entry.choice);
        putField(lua, "text", entry.text);
        putField(lua, "enabled", entry.isEnabled);
        appendTo(lua, -2);
    }
    return 1;
}

int chooseEntry(lua_State* lua) {
    const std::string_view choice = Sandbox::of(lua).chargeForHook(lua, StackValue{lua, 1, "choice"}.text());
    writableLoop(lua, "choose").choose(choice);
    return 0;
}

}  // namespace

void bindInput(lua_State* lua) {
    setGlobalTable(lua, "input",
                   {{"axis", catching<axisValue>},
                    {"choose", catching<chooseEntry>},
                    {"held", catching<queryInput<&Services::held>>},
                    {"held_for", catching<queryInput<&Services::heldFor>>},
                    {"menu", catching<menuEntries>},
                    {"mouse", mouse},
                    {"pressed", catching<queryInput<&Services::pressed>>},
                    {"released", catching<queryInput<&Services::released>>},
                    {"show_cursor", catching<showOrHide<&Services::showCursor>>},
                    {"show_menu", catching<showOrHide<&Services::showMenu>>},
                    {"start_text", catching<startText>},
                    {"stop_text", catching<stopText>},
                    {"text", typedText},
                    {"wheel", wheelNotches}});
}

}  // namespace loopgraph::script
