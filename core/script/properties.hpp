#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>

#include "core/script/script_context.hpp"

// Converts the fields of a C++ value for Lua: from and to a table of options, or as a live view.

namespace loopgraph::script {

void push(lua_State* lua, Color value);
void push(lua_State* lua, Image value);
void push(lua_State* lua, const Box& value);
void push(lua_State* lua, const Data& data);
void push(lua_State* lua, Blend value);
void push(lua_State* lua, ObjectId id);  ///< The object, or nil for none.
template <class Type>
void push(lua_State* lua, const std::optional<Type>& value) {
    value ? push(lua, *value) : lua_pushnil(lua);
}

/// Sets a field of the table on top of the stack.
template <class Type>
void putField(lua_State* lua, const char* name, const Type& value) {
    push(lua, value);
    lua_setfield(lua, -2, name);
}

struct StackValue;
void read(const StackValue& given, bool& value);
void read(const StackValue& given, double& value);  ///< It must be finite.
void read(const StackValue& given, Color& value);
void read(const StackValue& given, Image& value);
void read(const StackValue& given, Box& value);
void read(const StackValue& given, Blend& value);
void read(const StackValue& given, ObjectId& id);

/// Collision layers are bits in C++. In Lua they are a list of numbers from 1 to 32, or one such number.
void pushLayers(lua_State* lua, std::uint32_t bits);
std::uint32_t readLayers(const StackValue& given);

/// A value on Lua's stack, and what to call it in a message.
struct StackValue {
    lua_State* lua;
    int index;
    std::string_view name;

    [[noreturn]] void refuse(std::string_view wanted) const;
    bool isNil() const { return lua_isnoneornil(lua, index); }
    lua_Integer whole(lua_Integer least, lua_Integer most) const;
    std::string_view text() const;

    template <class Type>
    Type as() const {
        Type value{};
        read(*this, value);
        return value;
    }
    template <class Type>
    Type orElse(Type fallback) const {
        return isNil() ? fallback : as<Type>();
    }
};

template <std::integral Whole>
void read(const StackValue& given, Whole& value) {
    value =
        static_cast<Whole>(given.whole(std::numeric_limits<Whole>::min(), std::numeric_limits<Whole>::max()));
}
template <class Type>
void read(const StackValue& given, std::optional<Type>& value) {
    value = given.isNil() ? std::nullopt : std::optional(given.as<Type>());
}

/// From two or four arguments in a row.
Point pointArguments(lua_State* lua, int first);
Box boxArguments(lua_State* lua, int first);

/// Without `set`, it can only be read.
struct Property {
    std::string_view name;
    void (*get)(lua_State* lua, void* target);
    void (*set)(const StackValue& given, void* target) = nullptr;
};

template <class Target, class Member>
Target* targetOf(Member Target::*);

/// The member, or the member's member.
template <auto first, auto... more>
constexpr Property field(std::string_view name) {
    using Target = decltype(targetOf(first));
    return {
        name,
        [](lua_State* lua, void* target) { push(lua, ((*static_cast<Target>(target).*first).*....*more)); },
        [](const StackValue& given, void* target) {
            read(given, ((*static_cast<Target>(target).*first).*....*more));
        }};
}

template <auto first, auto... more>
constexpr Property layersField(std::string_view name) {
    using Target = decltype(targetOf(first));
    return {name,
            [](lua_State* lua, void* target) {
                pushLayers(lua, ((*static_cast<Target>(target).*first).*....*more));
            },
            [](const StackValue& given, void* target) {
                ((*static_cast<Target>(target).*first).*....*more) = readLayers(given);
            }};
}

constexpr Property readOnly(Property property) {
    return {property.name, property.get};
}

template <lua_CFunction function>
constexpr Property method(std::string_view name) {
    return {name, [](lua_State* lua, void* /*target*/) { lua_pushcfunction(lua, catching<function>); }};
}

template <auto sprite>
constexpr std::array spriteProperties{
    field<sprite, &Sprite::frameWidth>("frame_w"), field<sprite, &Sprite::frameHeight>("frame_h"),
    field<sprite, &Sprite::left>("frame_x"),       field<sprite, &Sprite::top>("frame_y"),
    field<sprite, &Sprite::frame>("frame"),        field<sprite, &Sprite::flipX>("flip_x"),
    field<sprite, &Sprite::flipY>("flip_y")};

template <std::size_t some, std::size_t more>
constexpr auto joined(const std::array<Property, some>& first, const std::array<Property, more>& second) {
    std::array<Property, some + more> all{};
    std::ranges::copy(second, std::ranges::copy(first, all.begin()).out);
    return all;
}

/// The properties of one type. It must be a constant, as Lua knows it by its address.
struct PropertySet {
    std::string_view name;
    std::span<const Property> properties;
};

/// Whether the table inherits through `__index`. Anything but a table is refused.
bool inherits(const StackValue& table);

/// Sets the properties that the table names, in the order of the set. Nil counts as an empty table.
void readOptions(const StackValue& table, const PropertySet& type, void* target);

/// A table with a copy of each property.
void pushOptions(lua_State* lua, const PropertySet& type, void* target);

struct PropertyView {
    UserdataHeader handle;
    const PropertySet* type;
    void* target;
    std::uint64_t number = 0;  ///< For a view of something that has no address.
};

/// The target must live as long as the script.
PropertyView& pushView(lua_State* lua, const PropertySet& type, void* target);
/// The first argument of a method.
PropertyView& selfView(lua_State* lua, const PropertySet& type);

}  // namespace loopgraph::script
