#include "core/script/properties.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/model/text.hpp"
#include "core/script/kept_bindings.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

constexpr std::array boxProperties{field<&Box::x>("x"), field<&Box::y>("y"), field<&Box::w>("w"),
                                   field<&Box::h>("h")};
constexpr PropertySet boxType{"box", boxProperties};

/// As in CSS, `#f80` stands for `#ff8800`, and `#f808` for `#ff880088`.
bool isShortColor(std::string_view text) {
    return text.starts_with('#') && (text.size() == 4 || text.size() == 5);
}

std::string longColor(std::string_view text) {
    std::string result = "#";
    for (const char digit : text.substr(1)) result.append(2, digit);
    return result;
}

const Property* find(lua_State* lua, const PropertySet& type, int key) {
    if (lua_type(lua, key) != LUA_TSTRING) return nullptr;
    const auto found = std::ranges::find(type.properties, textAt(lua, key), &Property::name);
    return found == type.properties.end() ? nullptr : &*found;
}

const Property& propertyAt(lua_State* lua, const PropertySet& type, int key) {
    if (const Property* property = find(lua, type, key)) return *property;
    std::vector<std::string_view> names;
    for (const Property& property : type.properties) names.push_back(property.name);
    const std::string_view name = lua_isstring(lua, key) ? textAt(lua, key) : luaL_typename(lua, key);
    const std::string hint = didYouMean(nearest(name, names));
    raiseError(lua, concat("The ", type.name, " has no field ", cited(name), ".",
                           hint.empty() ? concat(" It has: ", join(names, ", "), ".") : hint));
}

void set(lua_State* lua, const PropertySet& type, const Property& property, void* target) {
    if (!property.set)
        raiseError(lua, concat("`", property.name, "` of the ", type.name, " can only be read."));
    property.set({lua, lua_gettop(lua), property.name}, target);
}

PropertyView& viewAt(lua_State* lua, int index) {
    return *static_cast<PropertyView*>(lua_touserdata(lua, index));
}

int viewIndex(lua_State* lua) {
    const PropertyView& view = viewAt(lua, 1);
    propertyAt(lua, *view.type, 2).get(lua, view.target);
    return 1;
}

int viewNewIndex(lua_State* lua) {
    writableWorld(lua);
    const PropertyView& view = viewAt(lua, 1);
    set(lua, *view.type, propertyAt(lua, *view.type, 2), view.target);
    return 0;
}

/// Its upvalue is the view. It lists fields that are nil too.
int viewNext(lua_State* lua) {
    const PropertyView& view = viewAt(lua, lua_upvalueindex(1));
    const std::span<const Property> all = view.type->properties;
    const Property* next = lua_isnoneornil(lua, 2) ? all.data() : &propertyAt(lua, *view.type, 2) + 1;
    if (next == all.data() + all.size()) return returnNil(lua);
    pushText(lua, next->name);
    next->get(lua, view.target);
    return 2;
}

int viewPairs(lua_State* lua) {
    lua_pushcclosure(lua, viewNext, 1);
    return 1;
}

}  // namespace

void push(lua_State* lua, Color value) {
    pushText(lua, colorText(value));
}

void push(lua_State* lua, Image value) {
    value ? pushText(lua, readableLoop(lua).pathOf(value)) : lua_pushnil(lua);
}

void push(lua_State* lua, const Box& value) {
    Box box = value;
    pushOptions(lua, boxType, &box);
}

void push(lua_State* lua, const Data& data) {
    luaL_checkstack(lua, 4, nullptr);
    if (data.isNull()) return lua_pushnil(lua);
    if (const auto* flag = std::get_if<bool>(&data.value)) return push(lua, *flag);
    if (const auto* whole = std::get_if<std::int64_t>(&data.value)) return push(lua, *whole);
    if (const auto* number = std::get_if<double>(&data.value)) return push(lua, *number);
    if (const auto* text = std::get_if<std::string>(&data.value)) return pushText(lua, *text);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const Data& item : data.items()) {
        push(lua, item);
        lua_rawseti(lua, -2, ++count);
    }
    for (const auto& [name, value] : data.fields()) {
        pushText(lua, name);
        push(lua, value);
        lua_rawset(lua, -3);
    }
}

void push(lua_State* lua, Blend value) {
    pushText(lua, value == Blend::Add ? "add" : "normal");
}

void pushLayers(lua_State* lua, std::uint32_t bits) {
    lua_createtable(lua, std::popcount(bits), 0);
    for (lua_Integer count = 0; bits != 0; bits &= bits - 1) {
        push(lua, std::countr_zero(bits) + 1);
        lua_rawseti(lua, -2, ++count);
    }
}

void StackValue::refuse(std::string_view wanted) const {
    std::string found = isNil() ? "nil" : concat("a ", luaL_typename(lua, index));
    if (lua_isstring(lua, index)) found = cited(pushDisplayText(lua, index));
    if (lua_type(lua, index) == LUA_TSTRING) found = "the text " + found;
    raiseError(lua, concat("`", name, "` must be ", wanted, ", not ", found, "."));
}

lua_Integer StackValue::whole(lua_Integer least, lua_Integer most) const {
    int isWhole = 0;
    const lua_Integer number = lua_tointegerx(lua, index, &isWhole);
    if (!isWhole || lua_type(lua, index) != LUA_TNUMBER) refuse("a whole number");
    if (number < least || number > most) refuse(concat("from ", least, " to ", most));
    return number;
}

std::string_view StackValue::text() const {
    if (lua_type(lua, index) != LUA_TSTRING) refuse("a text");
    return textAt(lua, index);
}

void read(const StackValue& given, bool& value) {
    if (!given.isNil() && !lua_isboolean(given.lua, given.index)) given.refuse("true or false");
    value = lua_toboolean(given.lua, given.index);
}

void read(const StackValue& given, double& value) {
    int isNumber = 0;
    const double number = lua_tonumberx(given.lua, given.index, &isNumber);
    if (!isNumber || !std::isfinite(number)) given.refuse("a finite number");
    value = number;
}

void read(const StackValue& given, Color& value) {
    const std::string_view text = lua_type(given.lua, given.index) == LUA_TSTRING ? given.text() : "";
    const std::optional<Color> color = isShortColor(text) ? colorFrom(longColor(text)) : colorFrom(text);
    if (!color) given.refuse(R"(a colour, as "#rgb", "#rrggbb" or "#rrggbbaa")");
    value = *color;
}

void read(const StackValue& given, Image& value) {
    value = given.isNil() ? Image{} : readableLoop(given.lua).image(given.text());
}

void read(const StackValue& given, Box& value) {
    readOptions(given, boxType, &value);
}

void read(const StackValue& given, Blend& value) {
    const std::string_view word = given.isNil() ? "normal" : given.text();
    if (word != "normal" && word != "add") given.refuse(R"("normal" or "add")");
    value = word == "add" ? Blend::Add : Blend::Normal;
}

std::uint32_t readLayers(const StackValue& given) {
    std::uint32_t bits = 0;
    const auto add = [&](int /*key*/, int value) {
        const StackValue layer{given.lua, value, given.name};
        if (lua_type(given.lua, value) != LUA_TNUMBER)
            layer.refuse("a number from 1 to 32, or a list of them");
        bits |= 1U << (layer.whole(1, 32) - 1);
    };
    lua_istable(given.lua, given.index) ? forEachField(given.lua, given.index, add) : add(0, given.index);
    return bits;
}

Point pointArguments(lua_State* lua, int first) {
    return {StackValue{lua, first, "x"}.as<double>(), StackValue{lua, first + 1, "y"}.as<double>()};
}

Box boxArguments(lua_State* lua, int first) {
    const Point corner = pointArguments(lua, first);
    return {corner.x, corner.y, StackValue{lua, first + 2, "w"}.as<double>(),
            StackValue{lua, first + 3, "h"}.as<double>()};
}

bool inherits(const StackValue& table) {
    if (!lua_istable(table.lua, table.index)) table.refuse("a table");
    if (luaL_getmetafield(table.lua, table.index, "__index") == LUA_TNIL) return false;
    lua_pop(table.lua, 1);
    return !keptTableAt(table.lua, table.index);
}

void readOptions(const StackValue& table, const PropertySet& type, void* target) {
    if (table.isNil()) return;
    lua_State* lua = table.lua;
    if (inherits(table))
        raiseError(lua,
                   "This table inherits through `__index`, but only its own fields would count. Copy the "
                   "others in.");
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);

    // Lua's order must decide neither what is set first, nor which of two mistakes is named.
    const int top = lua_gettop(lua);
    std::uint64_t named = 0;
    const auto note = [&](const Property& property) {
        named |= std::uint64_t{1} << (&property - type.properties.data());
    };
    bool isPlain = !lua_getmetatable(lua, table.index);
    for (lua_pushnil(lua); isPlain && lua_next(lua, table.index); lua_pop(lua, 1)) {
        const Property* property = find(lua, type, -2);
        if ((isPlain = property != nullptr)) note(*property);
    }
    lua_settop(lua, top);
    if (!isPlain)
        forEachField(lua, table.index, [&](int key, int /*value*/) { note(propertyAt(lua, type, key)); });

    for (; named != 0; named &= named - 1) {
        const Property& property = type.properties[std::countr_zero(named)];
        lua_getfield(lua, table.index, property.name.data());
        set(lua, type, property, target);
        lua_settop(lua, top);
    }
}

void pushOptions(lua_State* lua, const PropertySet& type, void* target) {
    lua_createtable(lua, 0, static_cast<int>(type.properties.size()));
    for (const Property& property : type.properties) {
        pushText(lua, property.name);
        property.get(lua, target);
        lua_rawset(lua, -3);
    }
}

PropertyView& pushView(lua_State* lua, const PropertySet& type, void* target) {
    auto* view = new (lua_newuserdatauv(lua, sizeof(PropertyView), 0))
        PropertyView{{Sandbox::of(lua).nextAge()}, &type, target};
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &type) == LUA_TNIL) {
        lua_pop(lua, 1);
        pushMetatable(lua, type.name,
                      {{"__index", catching<viewIndex>},
                       {"__newindex", catching<viewNewIndex>},
                       {"__pairs", viewPairs}});
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &type);
    }
    lua_setmetatable(lua, -2);
    return *view;
}

PropertyView& selfView(lua_State* lua, const PropertySet& type) {
    const bool hasMetatable = lua_isuserdata(lua, 1) && lua_getmetatable(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &type);
    if (!hasMetatable || !lua_rawequal(lua, -1, -2))
        raiseError(lua, concat("This is a method of a ", type.name, ": call it with a colon."));
    lua_pop(lua, 2);
    return viewAt(lua, 1);
}

}  // namespace loopgraph::script
