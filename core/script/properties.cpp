#include "core/script/properties.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/model/text.hpp"
#include "core/script/kept.hpp"
#include "core/script/library.hpp"

namespace loopgraph::script {
namespace {

constexpr std::array boxProperties{field<&Box::x>("x"), field<&Box::y>("y"), field<&Box::w>("w"),
                                   field<&Box::h>("h")};
constexpr Shape boxShape{"box", boxProperties};

const Property* find(lua_State* lua, const Shape& shape, int key) {
    if (lua_type(lua, key) != LUA_TSTRING) return nullptr;
    const auto found = std::ranges::find(shape.properties, textAt(lua, key), &Property::name);
    return found == shape.properties.end() ? nullptr : &*found;
}

const Property& propertyAt(lua_State* lua, const Shape& shape, int key) {
    if (const Property* property = find(lua, shape, key)) return *property;
    std::vector<std::string_view> names;
    for (const Property& property : shape.properties) names.push_back(property.name);
    const std::string_view name = lua_isstring(lua, key) ? textAt(lua, key) : luaL_typename(lua, key);
    const std::string hint = didYouMean(nearest(name, names));
    fail(lua, concat("The ", shape.name, " has no field ", cited(name), ".",
                     hint.empty() ? concat(" It has: ", join(names, ", "), ".") : hint));
}

void set(lua_State* lua, const Shape& shape, const Property& property, void* target) {
    if (!property.set) fail(lua, concat("`", property.name, "` of the ", shape.name, " can only be read."));
    property.set({lua, lua_gettop(lua), property.name}, target);
}

View& viewAt(lua_State* lua, int index) {
    return *static_cast<View*>(lua_touserdata(lua, index));
}

int getOfView(lua_State* lua) {
    const View& view = viewAt(lua, 1);
    propertyAt(lua, *view.shape, 2).get(lua, view.target);
    return 1;
}

int setOfView(lua_State* lua) {
    changingWorld(lua);
    const View& view = viewAt(lua, 1);
    set(lua, *view.shape, propertyAt(lua, *view.shape, 2), view.target);
    return 0;
}

/// Its upvalue is the view. It lists fields that are nil too.
int nextOfView(lua_State* lua) {
    const View& view = viewAt(lua, lua_upvalueindex(1));
    const std::span<const Property> all = view.shape->properties;
    const Property* next = lua_isnoneornil(lua, 2) ? all.data() : &propertyAt(lua, *view.shape, 2) + 1;
    if (next == all.data() + all.size()) return giveNil(lua);
    pushText(lua, next->name);
    next->get(lua, view.target);
    return 2;
}

int pairsOfView(lua_State* lua) {
    lua_pushcclosure(lua, nextOfView, 1);
    return 1;
}

}  // namespace

void push(lua_State* lua, bool value) {
    lua_pushboolean(lua, value);
}

void push(lua_State* lua, double value) {
    lua_pushnumber(lua, value);
}

void push(lua_State* lua, std::string_view value) {
    pushText(lua, value);
}

void push(lua_State* lua, Color value) {
    pushText(lua, colorText(value));
}

void push(lua_State* lua, Image value) {
    value ? pushText(lua, reading(lua).pathOf(value)) : lua_pushnil(lua);
}

void push(lua_State* lua, const Box& value) {
    Box box = value;
    pushOptions(lua, boxShape, &box);
}

void Given::refuse(std::string_view wanted) const {
    std::string found = isNil() ? "nil" : concat("a ", luaL_typename(lua, index));
    if (lua_isstring(lua, index)) found = cited(pushShown(lua, index));
    if (lua_type(lua, index) == LUA_TSTRING) found = "the text " + found;
    fail(lua, concat("`", name, "` must be ", wanted, ", not ", found, "."));
}

lua_Integer Given::whole(lua_Integer least, lua_Integer most) const {
    int isWhole = 0;
    const lua_Integer number = lua_tointegerx(lua, index, &isWhole);
    if (!isWhole || lua_type(lua, index) != LUA_TNUMBER) refuse("a whole number");
    if (number < least || number > most) refuse(concat("from ", least, " to ", most));
    return number;
}

std::string_view Given::text() const {
    if (lua_type(lua, index) != LUA_TSTRING) refuse("a text");
    return textAt(lua, index);
}

void read(const Given& given, bool& value) {
    if (!given.isNil() && !lua_isboolean(given.lua, given.index)) given.refuse("true or false");
    value = lua_toboolean(given.lua, given.index);
}

void read(const Given& given, double& value) {
    int isNumber = 0;
    const double number = lua_tonumberx(given.lua, given.index, &isNumber);
    if (!isNumber || !std::isfinite(number)) given.refuse("a finite number");
    value = number;
}

void read(const Given& given, Color& value) {
    const bool isText = lua_type(given.lua, given.index) == LUA_TSTRING;
    const std::optional<Color> color = isText ? colorFrom(given.text()) : std::nullopt;
    if (!color) given.refuse(R"(a colour, as "#rrggbb" or "#rrggbbaa")");
    value = *color;
}

void read(const Given& given, Image& value) {
    value = given.isNil() ? Image{} : reading(given.lua).image(given.text());
}

void read(const Given& given, Box& value) {
    readOptions(given, boxShape, &value);
}

Point pointArguments(lua_State* lua, int first) {
    return {Given{lua, first, "x"}.as<double>(), Given{lua, first + 1, "y"}.as<double>()};
}

Box boxArguments(lua_State* lua, int first) {
    const Point corner = pointArguments(lua, first);
    return {corner.x, corner.y, Given{lua, first + 2, "w"}.as<double>(),
            Given{lua, first + 3, "h"}.as<double>()};
}

void requireOwnFields(const Given& table) {
    lua_State* lua = table.lua;
    if (!lua_istable(lua, table.index)) table.refuse("a table");
    if (luaL_getmetafield(lua, table.index, "__index") == LUA_TNIL) return;
    lua_pop(lua, 1);
    if (keptTableAt(lua, table.index)) return;
    fail(lua,
         "This table inherits through `__index`, but only its own fields would count. Copy the others in.");
}

void readOptions(const Given& table, const Shape& shape, void* target) {
    if (table.isNil()) return;
    lua_State* lua = table.lua;
    requireOwnFields(table);
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);

    // Lua's order must decide neither what is set first, nor which of two mistakes is named.
    const int top = lua_gettop(lua);
    std::uint64_t named = 0;
    const auto note = [&](const Property& property) {
        named |= std::uint64_t{1} << (&property - shape.properties.data());
    };
    bool isPlain = !lua_getmetatable(lua, table.index);
    for (lua_pushnil(lua); isPlain && lua_next(lua, table.index); lua_pop(lua, 1)) {
        const Property* property = find(lua, shape, -2);
        if ((isPlain = property != nullptr)) note(*property);
    }
    lua_settop(lua, top);
    if (!isPlain)
        forEachField(lua, table.index, [&](int key, int /*value*/) { note(propertyAt(lua, shape, key)); });

    for (; named != 0; named &= named - 1) {
        const Property& property = shape.properties[std::countr_zero(named)];
        lua_getfield(lua, table.index, property.name.data());
        set(lua, shape, property, target);
        lua_settop(lua, top);
    }
}

void pushOptions(lua_State* lua, const Shape& shape, void* target) {
    lua_createtable(lua, 0, static_cast<int>(shape.properties.size()));
    for (const Property& property : shape.properties) {
        pushText(lua, property.name);
        property.get(lua, target);
        lua_rawset(lua, -3);
    }
}

View& pushView(lua_State* lua, const Shape& shape, void* target) {
    auto* view =
        new (lua_newuserdatauv(lua, sizeof(View), 0)) View{{Sandbox::of(lua).nextAge()}, &shape, target};
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &shape) == LUA_TNIL) {
        lua_pop(lua, 1);
        pushMetatable(
            lua, shape.name,
            {{"__index", bridged<getOfView>}, {"__newindex", bridged<setOfView>}, {"__pairs", pairsOfView}});
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &shape);
    }
    lua_setmetatable(lua, -2);
    return *view;
}

View& selfView(lua_State* lua, const Shape& shape) {
    const bool hasMetatable = lua_isuserdata(lua, 1) && lua_getmetatable(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &shape);
    if (!hasMetatable || !lua_rawequal(lua, -1, -2))
        fail(lua, concat("This is a method of a ", shape.name, ": call it with a colon."));
    lua_pop(lua, 2);
    return viewAt(lua, 1);
}

}  // namespace loopgraph::script
