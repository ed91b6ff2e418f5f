#pragma once

#include "core/script/properties.hpp"

// An object is a userdata with the fixed fields, and the user's own. So that those can never collide with
// anything, all else that the world knows of it is in a second view, its traits.

namespace loopgraph::script {

void registerObjectType(lua_State* lua);

/// `world.spawn` and `world.traits`.
int spawn(lua_State* lua);
int traitsOf(lua_State* lua);

/// Pushes an object that the world has spawned by itself, which makes it one of the script's.
void adoptObject(lua_State* lua, Object& object);

/// The trait `touch_tile`.
void pushTileHook(lua_State* lua, const Object& object);
void setTileHook(const StackValue& given, Object& object);

/// Null once it is removed.
Object* objectOf(const StackValue& given);

/// For the set of tagged objects.
inline std::pair<std::size_t, ObjectId> tagKey(std::string_view tag, ObjectId id) {
    return {std::hash<std::string_view>()(tag), id};
}

/// Pushes a table with a copy of all its fields, if the value is an object.
bool pushFieldsOfObject(lua_State* lua, int index);

/// For when no hook is running.
void forgetRemovedObjects(lua_State* lua);

extern const PropertySet traitsType;

}  // namespace loopgraph::script
