#pragma once

#include "core/script/objects.hpp"

// How the fields of an object are read and written. Spawning, hooks and removal are in objects.cpp.

namespace loopgraph::script {

struct ObjectHandle {
    UserdataHeader handle;
    Object* object;  ///< Null once it is removed. Its fields are then all among the user's own.
};

/// Only an object with a class has the last: the `__index` of the table that it was spawned from.
enum UserValue : int { UserFields = 1, Traits, Class };

/// The numbers come first, and the most used of them before the rest.
enum ObjectField : int {
    X,
    Y,
    Vx,
    Vy,
    W,
    H,
    Ax,
    Ay,
    Tag,
    Remove,
    Solid,
    ColorField,
    ImageField,
    Update,
    Touch,
    AfterPhysics,
    UserField
};
constexpr std::array<const char*, ObjectRegistry::fieldCount> fieldNames{
    "x",   "y",      "vx",    "vy",    "w",     "h",      "ax",    "ay",
    "tag", "remove", "solid", "color", "image", "update", "touch", "after_physics"};

// An object's `user` is where its entries start in Lua's registry: its userdata, and then its hooks.
constexpr int entriesInSlot = 4;

inline lua_Integer entryOf(const Object& object, ObjectField hook) {
    return object.user + 1 + (hook - Update);
}

void registerObjectFields(lua_State* lua);

/// Null if the value is no object.
ObjectHandle* handleAt(lua_State* lua, int index);
ObjectField fieldAt(lua_State* lua, int key);

/// For any field but UserField.
void pushField(lua_State* lua, const Object& object, ObjectField field);
void setField(lua_State* lua, Object& object, ObjectField field, int value);

/// Pushes the table of the user's own fields, which is made when it is first needed.
void pushUserFields(lua_State* lua, int object);

/// The method `remove`.
int removeObject(lua_State* lua);

}  // namespace loopgraph::script
