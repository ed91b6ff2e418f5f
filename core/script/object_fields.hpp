#pragma once

#include "core/script/objects.hpp"

// How the fields of an object are read and written. objects.cpp has its life: spawning, hooks and removal.

namespace loopgraph::script {

struct ObjectHandle {
    Handle handle;
    Object* object;  ///< Null once it is removed. Its fields are then all among the user's own.
};

enum UserValue : int { OwnFields = 1, Traits };

/// The numbers come first, and the busiest of them before the rest.
enum Field : int {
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
    Colour,
    Picture,
    Update,
    Touch,
    AfterPhysics,
    Own
};
constexpr std::array<const char*, ObjectBook::fieldCount> fieldNames{
    "x",   "y",      "vx",    "vy",    "w",     "h",      "ax",    "ay",
    "tag", "remove", "solid", "color", "image", "update", "touch", "after_physics"};

// An object's `user` is where its entries start in Lua's registry: its userdata, and then its hooks.
constexpr int entriesInSlot = 4;

inline lua_Integer entryOf(const Object& object, Field hook) {
    return object.user + 1 + (hook - Update);
}

void registerObjectFields(lua_State* lua);

/// Null if the value is no object.
ObjectHandle* handleAt(lua_State* lua, int index);
Field fieldAt(lua_State* lua, int key);

/// For any field but Own.
void pushField(lua_State* lua, const Object& object, Field field);
void setField(lua_State* lua, Object& object, Field field, int value);

/// Pushes the table of the user's own fields, which is made when it is first needed.
void needOwnFields(lua_State* lua, int object);

/// The method `remove`.
int removeObject(lua_State* lua);

}  // namespace loopgraph::script
