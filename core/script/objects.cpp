#include "core/script/objects.hpp"

#include "core/script/object_fields.hpp"
#include "core/script/standard_library.hpp"
#include "core/script/tile_bindings.hpp"

namespace loopgraph::script {
namespace {

std::size_t numberOfSlot(std::int64_t slot) {
    return static_cast<std::size_t>(slot - FirstObject) / entriesInSlot;
}

void pushObject(lua_State* lua, const Object& object) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, object.user);
}

void clearSlot(lua_State* lua, int slot) {
    for (int entry = slot; entry < slot + entriesInSlot; ++entry) {
        lua_pushboolean(lua, false);  // Not nil, so that the registry stays an array.
        lua_rawseti(lua, LUA_REGISTRYINDEX, entry);
    }
}

/// Pops the hook, or nil.
void storeTileHook(lua_State* lua, const Object& object) {
    pushFromRegistry(lua, TileHooks);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, object.user);
    lua_pop(lua, 1);
}

class LuaBehaviour final : public Behaviour {
public:
    explicit LuaBehaviour(ScriptContext& script) : script_(script) {}

    void update(Object& self, double dt) override { call(Update, self, dt); }
    void afterPhysics(Object& self, double dt) override { call(AfterPhysics, self, dt); }
    void touch(Object& self, Object& other) override { call(Touch, self, other); }
    void touchTile(Object& self, const TileHit& hit) override {
        lua_State* lua = script_.hookCoroutine();
        script_.watchdog().check(lua);
        pushTileHook(lua, self);
        pushObject(lua, self);
        pushTileHit(lua, hit);
        lua_call(lua, 2, 0);
    }

private:
    static void pushArgument(lua_State* lua, double dt) { lua_pushnumber(lua, dt); }
    static void pushArgument(lua_State* lua, const Object& other) { pushObject(lua, other); }

    template <class Argument>
    void call(ObjectField hook, const Object& self, const Argument& argument) {
        // A hook is called only in an update, which the body encloses.
        lua_State* lua = script_.hookCoroutine();
        script_.watchdog().check(lua);
        // Userdata are scattered in memory, and objects are mostly visited in slot order.
        const std::vector<const char*>& all = script_.objects.userdata;
        if (const std::size_t soon = numberOfSlot(self.user) + 6; soon < all.size()) {
            __builtin_prefetch(all[soon]);
            __builtin_prefetch(all[soon] - 64);
        }
        lua_rawgeti(lua, LUA_REGISTRYINDEX, entryOf(self, hook));
        pushObject(lua, self);
        pushArgument(lua, argument);
        lua_call(lua, 2, 0);
    }

    ScriptContext& script_;
};

void takeOutOfWorld(lua_State* lua, int index) {
    Object* object = std::exchange(handleAt(lua, index)->object, nullptr);
    if (!object) return;
    ScriptContext& script = ScriptContext::of(lua);
    if (lua_getiuservalue(lua, index, Traits) != LUA_TNIL)
        static_cast<PropertyView*>(lua_touserdata(lua, -1))->target = &script.objects.tombstone;
    pushUserFields(lua, index);
    for (int field = 0; field < UserField; ++field) {
        pushField(lua, *object, ObjectField(field));
        lua_setfield(lua, -2, fieldNames[field]);
    }
    lua_pop(lua, 2);
    if (object->hooks().touchTile) {
        lua_pushnil(lua);
        storeTileHook(lua, *object);
    }
    script.objects.removedSlots.push_back(static_cast<int>(object->user));
    script.objects.byTag.erase(tagKey(object->tag, object->id()));
    script.refund(sizeof(Object) + object->tag.size());
    script.loop->world().remove(*object);
}

int takeSlot(lua_State* lua) {
    ObjectRegistry& registry = ScriptContext::of(lua).objects;
    if (registry.freeSlots.empty()) {
        const int slot = FirstObject + static_cast<int>(registry.userdata.size()) * entriesInSlot;
        clearSlot(lua, slot);
        registry.userdata.emplace_back();
        return slot;
    }
    const int slot = registry.freeSlots.back();
    registry.freeSlots.pop_back();
    return slot;
}

/// Like forEachField(), but skips the sort for a plain table. `visit` must not change the key.
void forEachFieldInAnyOrder(lua_State* lua, int table, const std::function<void(int, int)>& visit) {
    const int top = lua_gettop(lua);
    if (lua_getmetatable(lua, table)) {
        lua_pop(lua, 1);
        return forEachField(lua, table, visit);
    }
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, top + 1)) visit(top + 1, top + 2);
}

/// Its arguments are the fields, the traits and the new object.
int initializeObject(lua_State* lua) {
    Object& object = *handleAt(lua, 3)->object;
    std::array<bool, UserField + 1> isGiven{};
    forEachFieldInAnyOrder(lua, 1, [&](int key, int value) {
        const ObjectField field = fieldAt(lua, key);
        isGiven[field] = true;
        if (field != UserField) return;
        pushUserFields(lua, 3);
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, value);
        lua_rawset(lua, -3);
    });
    const bool hasClass = inherits({lua, 1, "fields"});
    // Lua's order must not decide which of two mistakes is named.
    for (int field = 0; field < UserField; ++field) {
        if (!isGiven[field] && !hasClass) continue;
        isGiven[field] = lua_getfield(lua, 1, fieldNames[field]) != LUA_TNIL;
        if (isGiven[field]) setField(lua, object, ObjectField(field), 4);
        lua_settop(lua, 3);
    }
    if (hasClass && lua_getfield(lua, 1, "touch_tile") != LUA_TNIL)
        setTileHook({lua, 4, "touch_tile"}, object);
    readOptions({lua, 2, "traits"}, traitsType, &object);
    if (!isGiven[W]) object.w = object.sprite.width();
    if (!isGiven[H]) object.h = object.sprite.height();
    object.teleport({object.x, object.y});
    return 0;
}

/// Spawns the object too, unless it exists.
void pushNewObject(lua_State* lua, Object* existing, UserValue lastValue) {
    ScriptContext& script = ScriptContext::of(lua);
    script.charge(lua, sizeof(Object));
    void* room = lua_newuserdatauv(lua, sizeof(ObjectHandle), lastValue);
    const int slot = takeSlot(lua);
    script.objects.userdata[numberOfSlot(slot)] = static_cast<const char*>(room);
    Object& object = existing ? *existing : script.loop->world().spawn({});
    new (room) ObjectHandle{{script.nextAge()}, &object};
    script.nextAge();  // That of its traits, so that it does not matter whether `draw` is the first to ask.
    pushFromRegistry(lua, ObjectType);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, object.user = slot);
}

}  // namespace

void adoptObject(lua_State* lua, Object& object) {
    pushNewObject(lua, &object, Traits);
    // Setting the field counts the tag's memory, and lists the object under it.
    pushText(lua, std::exchange(object.tag, {}));
    lua_setfield(lua, -2, "tag");
}

void registerObjectType(lua_State* lua) {
    ScriptContext& script = ScriptContext::of(lua);
    script.objects.behaviour = std::make_shared<LuaBehaviour>(script);
    registerObjectFields(lua);
    lua_newtable(lua);
    storeInRegistry(lua, TileHooks);
}

void pushTileHook(lua_State* lua, const Object& object) {
    pushFromRegistry(lua, TileHooks);
    lua_rawgeti(lua, -1, object.user);
    lua_remove(lua, -2);
}

void setTileHook(const StackValue& given, Object& object) {
    lua_State* lua = given.lua;
    Behaviour::Hooks hooks = object.hooks();
    hooks.touchTile = lua_toboolean(lua, given.index);
    if (hooks.touchTile && !lua_isfunction(lua, given.index)) given.refuse("a function");
    hooks.touchTile ? lua_pushvalue(lua, given.index) : lua_pushnil(lua);
    storeTileHook(lua, object);
    writableWorld(lua).setBehaviour(object, ScriptContext::of(lua).objects.behaviour, hooks);
}

int spawn(lua_State* lua) {
    writableWorld(lua);
    const bool hasClass = inherits({lua, 1, "fields"});
    lua_settop(lua, 2);
    pushNewObject(lua, nullptr, hasClass ? Class : Traits);
    if (hasClass) {
        luaL_getmetafield(lua, 1, "__index");
        lua_setiuservalue(lua, -2, Class);
    }

    // A spawn that fails, and is caught, must leave nothing behind.
    lua_pushcfunction(lua, catching<initializeObject>);
    for (int index = 1; index <= 3; ++index) lua_pushvalue(lua, index);
    if (lua_pcall(lua, 3, 0, 0) == LUA_OK) return 1;
    takeOutOfWorld(lua, 3);
    return lua_error(lua);
}

int removeObject(lua_State* lua) {
    writableWorld(lua);
    if (!handleAt(lua, 1)) raiseError(lua, "`remove` is a method of an object: call it with a colon.");
    takeOutOfWorld(lua, 1);
    return 0;
}

int traitsOf(lua_State* lua) {
    Object* object = objectOf({lua, 1, "object"});
    if (lua_getiuservalue(lua, 1, Traits) != LUA_TNIL) return 1;
    pushView(lua, traitsType, object ? object : &ScriptContext::of(lua).objects.tombstone).handle.age =
        handleAt(lua, 1)->handle.age + 1;
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, 1, Traits);
    return 1;
}

void push(lua_State* lua, ObjectId id) {
    const Object* object = readableLoop(lua).world().find(id);
    object ? pushObject(lua, *object) : lua_pushnil(lua);
}

void read(const StackValue& given, ObjectId& id) {
    const Object* object = given.isNil() ? nullptr : objectOf(given);
    id = object ? object->id() : ObjectId::None;
}

Object* objectOf(const StackValue& given) {
    const ObjectHandle* handle = handleAt(given.lua, given.index);
    if (!handle) given.refuse("an object");
    return handle->object;
}

void forgetRemovedObjects(lua_State* lua) {
    ObjectRegistry& registry = ScriptContext::of(lua).objects;
    for (const int slot : registry.removedSlots) {
        clearSlot(lua, slot);
        registry.freeSlots.push_back(slot);
    }
    registry.removedSlots.clear();
}

}  // namespace loopgraph::script
