#include "core/script/object_fields.hpp"

#include <cmath>

#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

constexpr std::array numbers{&Object::x, &Object::y, &Object::vx, &Object::vy,
                             &Object::w, &Object::h, &Object::ax, &Object::ay};
constexpr std::array hookFlags{&Behaviour::Hooks::update, &Behaviour::Hooks::touch,
                               &Behaviour::Hooks::afterPhysics};

void setHook(const StackValue& given, Object& object, ObjectField hook) {
    lua_State* lua = given.lua;
    const bool isGiven = lua_toboolean(lua, given.index);
    if (isGiven && !lua_isfunction(lua, given.index)) given.refuse("a function");
    isGiven ? lua_pushvalue(lua, given.index) : lua_pushboolean(lua, false);
    lua_rawseti(lua, LUA_REGISTRYINDEX, entryOf(object, hook));
    Behaviour::Hooks hooks = object.hooks();
    hooks.*hookFlags[hook - Update] = isGiven;
    writableWorld(lua).setBehaviour(object, ScriptContext::of(lua).objects.behaviour, hooks);
}

/// Pushes what the object's class has for the key, or nil.
void pushInherited(lua_State* lua, int object, int key) {
    const int type = lua_getiuservalue(lua, object, Class);
    if (type == LUA_TNONE) return;
    if (type == LUA_TFUNCTION) lua_pushvalue(lua, object);
    lua_pushvalue(lua, key);
    type == LUA_TFUNCTION ? lua_call(lua, 2, 1) : void(lua_gettable(lua, -2));
}

// These two are the most used of all bindings, and so deal with numbers before anything else.

int getOfObject(lua_State* lua) {
    const Object* object = static_cast<ObjectHandle*>(lua_touserdata(lua, 1))->object;
    const ObjectField field = object ? fieldAt(lua, 2) : UserField;
    if (field <= Ay) {
        lua_pushnumber(lua, object->*numbers[field]);
    } else if (field != UserField) {
        pushField(lua, *object, field);
    } else if (lua_getiuservalue(lua, 1, UserFields) == LUA_TNIL) {
        pushInherited(lua, 1, 2);
    } else {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, 3) == LUA_TNIL) pushInherited(lua, 1, 2);
    }
    return 1;
}

int setOfObject(lua_State* lua) {
    Services& loop = writableLoop(lua, "change an object");
    Object* object = static_cast<ObjectHandle*>(lua_touserdata(lua, 1))->object;
    const ObjectField field = object ? fieldAt(lua, 2) : UserField;
    if (field <= Vy) {
        int isNumber = 0;
        if (const double number = lua_tonumberx(lua, 3, &isNumber); isNumber && std::isfinite(number)) {
            object->*numbers[field] = number;
            if (field <= Y) loop.world().noteMove(*object);
            return 0;
        }
    }
    if (field != UserField) {
        setField(lua, *object, field, 3);
        if (field <= H) loop.world().noteMove(*object);
        return 0;
    }
    pushUserFields(lua, 1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_rawset(lua, 4);
    return 0;
}

int pairsOfObject(lua_State* lua) {
    pushFieldsOfObject(lua, 1);
    lua_pushcfunction(lua, nextInOrder);
    lua_insert(lua, -2);
    return 2;
}

}  // namespace

void registerObjectFields(lua_State* lua) {
    ScriptContext& script = ScriptContext::of(lua);
    lua_createtable(lua, UserField, 0);
    for (int field = 0; field < UserField; ++field) {
        lua_pushstring(lua, fieldNames[field]);
        script.objects.fieldNames[field] = lua_topointer(lua, -1);
        lua_rawseti(lua, -2, field + 1);
    }
    storeInRegistry(lua, ObjectFieldNames);
    pushMetatable(
        lua, "object",
        {{"__index", getOfObject}, {"__newindex", catching<setOfObject>}, {"__pairs", pairsOfObject}});
    storeInRegistry(lua, ObjectType);
}

ObjectHandle* handleAt(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || !lua_getmetatable(lua, index)) return nullptr;
    pushFromRegistry(lua, ObjectType);
    const bool isObject = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return isObject ? static_cast<ObjectHandle*>(lua_touserdata(lua, index)) : nullptr;
}

ObjectField fieldAt(lua_State* lua, int key) {
    const void* name = lua_topointer(lua, key);
    const auto& names = ScriptContext::of(lua).objects.fieldNames;
#pragma GCC unroll 16
    for (int field = 0; field < UserField; ++field) {
        if (names[field] == name) return ObjectField(field);
    }
    return UserField;
}

void pushField(lua_State* lua, const Object& object, ObjectField field) {
    switch (field) {
        case Tag: return object.tag.empty() ? lua_pushnil(lua) : pushText(lua, object.tag);
        case Remove: return lua_pushcfunction(lua, catching<removeObject>);
        case Solid: return push(lua, object.isSolid());
        case ColorField: return push(lua, object.color);
        case ImageField: return push(lua, object.sprite.image);
        case Update:
        case Touch:
        case AfterPhysics:
            if (lua_rawgeti(lua, LUA_REGISTRYINDEX, entryOf(object, field)) == LUA_TFUNCTION) return;
            lua_pop(lua, 1);
            return lua_pushnil(lua);
        default: return lua_pushnumber(lua, object.*numbers[field]);
    }
}

void setField(lua_State* lua, Object& object, ObjectField field, int value) {
    const StackValue given{lua, value, fieldNames[field]};
    switch (field) {
        case Tag: {
            const std::string_view tag = given.isNil() ? "" : given.text();
            Sandbox::of(lua).charge(lua, tag.size());
            auto& byTag = ScriptContext::of(lua).objects.byTag;
            byTag.erase(tagKey(object.tag, object.id()));
            if (!tag.empty()) byTag.insert(tagKey(tag, object.id()));
            return Sandbox::of(lua).refund(std::exchange(object.tag, std::string(tag)).size());
        }
        case Remove: raiseError(lua, "`remove` is an object's method, and cannot be set.");
        case Solid: return writableWorld(lua).setSolid(object, given.as<bool>());
        case ColorField: object.color = given.orElse(white); return;
        case ImageField: return read(given, object.sprite.image);
        case Update:
        case Touch:
        case AfterPhysics: return setHook(given, object, field);
        case W:
        case H:
            if (given.as<double>() < 0) given.refuse("0 or more");
            [[fallthrough]];
        default: return read(given, object.*numbers[field]);
    }
}

void pushUserFields(lua_State* lua, int object) {
    if (lua_getiuservalue(lua, object, UserFields) != LUA_TNIL) return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, object, UserFields);
}

bool pushFieldsOfObject(lua_State* lua, int index) {
    const ObjectHandle* handle = handleAt(lua, index);
    if (!handle) return false;
    lua_newtable(lua);
    const int copy = lua_gettop(lua);
    if (lua_getiuservalue(lua, index, UserFields) != LUA_TNIL) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, copy)) {
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
        }
    }
    const Object* object = handle->object;
    for (int field = 0; field < UserField; ++field) {
        if (!object && field != Remove) continue;
        field == Remove ? lua_pushnil(lua) : pushField(lua, *object, ObjectField(field));
        lua_setfield(lua, copy, fieldNames[field]);
    }
    lua_settop(lua, copy);
    return true;
}

}  // namespace loopgraph::script
