// `world`: traits, queries, the camera and layers.

#include "core/script/objects.hpp"
#include "core/script/tile_bindings.hpp"

namespace loopgraph::script {
namespace {

const World& worldOf(lua_State* lua) {
    return readableLoop(lua).world();
}

Object& asObject(void* target) {
    return *static_cast<Object*>(target);
}

bool isTombstone(lua_State* lua, const void* target) {
    return target == &ScriptContext::of(lua).objects.tombstone;
}

constexpr std::array animationProperties{field<&Animation::first>("first"), field<&Animation::count>("count"),
                                         field<&Animation::fps>("fps"),
                                         field<&Animation::repeats>("repeats")};
constexpr PropertySet animationType{"animation", animationProperties};

void getAnimation(lua_State* lua, void* target) {
    Animation animation = asObject(target).animation();
    animation.count == 0 ? lua_pushnil(lua) : pushOptions(lua, animationType, &animation);
}

void setAnimation(const StackValue& given, void* target) {
    Animation animation{.count = given.isNil() ? 0U : 1U};
    readOptions(given, animationType, &animation);
    if (!isTombstone(given.lua, target)) writableWorld(given.lua).animate(asObject(target), animation);
}

template <double Point::*coordinate>
void getDrawnCorner(lua_State* lua, void* target) {
    const Box box = worldOf(lua).onScreen(asObject(target));
    push(lua, worldOf(lua).view(asObject(target).layer).toWorld({box.x, box.y}).*coordinate);
}

constexpr auto traitsProperties = joined(
    spriteProperties<&Object::sprite>,
    std::array{
        field<&Object::layer>("layer"),
        field<&Object::visible>("visible"),
        field<&Object::round>("round"),
        field<&Object::angle>("angle"),
        field<&Object::pivot, &Point::x>("pivot_x"),
        field<&Object::pivot, &Point::y>("pivot_y"),
        field<&Object::opacity>("opacity"),
        field<&Object::blend>("blend"),
        field<&Object::picture>("picture"),
        Property{"drawn_x", getDrawnCorner<&Point::x>},
        Property{"drawn_y", getDrawnCorner<&Point::y>},
        Property{"animation", getAnimation, setAnimation},
        Property{"finished",
                 [](lua_State* lua, void* target) {
                     push(lua, worldOf(lua).hasFinishedAnimation(asObject(target)));
                 }},
        field<&Object::ghost>("ghost"),
        field<&Object::oneWay>("one_way"),
        field<&Object::topDown>("top_down"),
        field<&Object::bullet>("bullet"),
        layersField<&Object::collision, &CollisionFilter::layers>("collision_layers"),
        layersField<&Object::collision, &CollisionFilter::mask>("collision_mask"),
        Property{"touch_tile", [](lua_State* lua, void* target) { pushTileHook(lua, asObject(target)); },
                 [](const StackValue& given, void* target) {
                     if (!isTombstone(given.lua, target)) setTileHook(given, asObject(target));
                 }},
        readOnly(field<&Object::blocked, &Sides::left>("blocked_left")),
        readOnly(field<&Object::blocked, &Sides::right>("blocked_right")),
        readOnly(field<&Object::blocked, &Sides::up>("blocked_up")),
        readOnly(field<&Object::blocked, &Sides::down>("blocked_down")),
        readOnly(field<&Object::ground>("ground")),
        Property{"removed", [](lua_State* lua, void* target) { push(lua, isTombstone(lua, target)); }},
    });

/// Those with the tag, if that argument gives one.
int returnObjects(lua_State* lua, const std::vector<ObjectId>& ids, int tagArgument) {
    const StackValue given{lua, tagArgument, "tag"};
    const std::optional<std::string_view> tag = given.isNil() ? std::nullopt : std::optional(given.text());
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const ObjectId id : ids) {
        if (tag && worldOf(lua).find(id)->tag != *tag) continue;
        push(lua, id);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int objects(lua_State* lua) {
    const StackValue given{lua, 1, "tag"};
    if (given.isNil() || given.text().empty()) return returnObjects(lua, worldOf(lua).objects(), 1);
    const auto& byTag = ScriptContext::of(lua).objects.byTag;
    const auto first = tagKey(given.text(), ObjectId::None);
    std::vector<ObjectId> ids;
    for (auto entry = byTag.lower_bound(first); entry != byTag.end() && entry->first == first.first; ++entry)
        ids.push_back(entry->second);
    return returnObjects(lua, ids, 1);
}

int objectsAt(lua_State* lua) {
    return returnObjects(lua, worldOf(lua).objectsAt(pointArguments(lua, 1)), 3);
}

int objectsIn(lua_State* lua) {
    return returnObjects(lua, worldOf(lua).objectsIn(boxArguments(lua, 1)), 5);
}

int objectsUnder(lua_State* lua) {
    return returnObjects(lua, worldOf(lua).objectsUnder(pointArguments(lua, 1)), 3);
}

int solidIn(lua_State* lua) {
    const auto except = StackValue{lua, 5, "except"}.as<ObjectId>();
    return returnValues(lua, worldOf(lua).isSolidIn(boxArguments(lua, 1), except));
}

constexpr std::array rayProperties{layersField<&RayFilter::mask>("mask"), field<&RayFilter::except>("except"),
                                   field<&RayFilter::solidOnly>("solid_only")};
constexpr PropertySet rayType{"ray", rayProperties};

int raycast(lua_State* lua) {
    const Point from = pointArguments(lua, 1);
    const Point to = pointArguments(lua, 3);
    RayFilter filter;
    readOptions({lua, 5, "options"}, rayType, &filter);
    const std::optional<RayHit> hit = worldOf(lua).raycast(from, to, filter);
    if (!hit) return returnNil(lua);
    pushTileHit(lua, {hit->map, hit->cell, hit->normal});
    putField(lua, "x", hit->point.x);
    putField(lua, "y", hit->point.y);
    putField(lua, "distance", hit->distance);
    putField(lua, "object", hit->object);
    return 1;
}

int count(lua_State* lua) {
    return returnValues(lua, worldOf(lua).count());
}

int teleport(lua_State* lua) {
    World& world = writableWorld(lua);
    if (Object* object = objectOf({lua, 1, "object"})) {
        object->teleport(pointArguments(lua, 2));
        world.noteMove(*object);
    }
    return 0;
}

int restartAnimation(lua_State* lua) {
    World& world = writableWorld(lua);
    if (Object* object = objectOf({lua, 1, "object"})) world.restartAnimation(*object);
    return 0;
}

int onScreen(lua_State* lua) {
    if (lua_isnumber(lua, 1)) {
        const Point point = worldOf(lua).onScreen(pointArguments(lua, 1));
        return returnValues(lua, point.x, point.y);
    }
    const Object* object = objectOf({lua, 1, "object"});
    if (!object) return 0;
    const Box box = worldOf(lua).onScreen(*object);
    return returnValues(lua, box.x, box.y, box.w, box.h);
}

template <Point (World::*convert)(Point) const, Point (WorldView::*convertOnLayer)(Point) const>
int convertPoint(lua_State* lua) {
    const Point given = pointArguments(lua, 1);
    const auto layer = StackValue{lua, 3, "layer"}.as<std::optional<int>>();
    const Point point =
        layer ? (worldOf(lua).view(layer).*convertOnLayer)(given) : (worldOf(lua).*convert)(given);
    return returnValues(lua, point.x, point.y);
}

int jump(lua_State* lua) {
    writableWorld(lua).camera.previous.reset();
    return 0;
}

void setZoom(const StackValue& given, void* target) {
    const auto zoom = given.as<double>();
    if (zoom < 1e-3 || zoom > 1e3) given.refuse("from 0.001 to 1000");
    static_cast<World::Camera*>(target)->zoom = zoom;
}

constexpr std::array cameraProperties{
    field<&World::Camera::x>("x"),
    field<&World::Camera::y>("y"),
    Property{"zoom", field<&World::Camera::zoom>("").get, setZoom},
    field<&World::Camera::follow>("follow"),
    field<&World::Camera::lag>("lag"),
    field<&World::Camera::bounds>("bounds"),
    field<&World::Camera::offset, &Point::x>("offset_x"),
    field<&World::Camera::offset, &Point::y>("offset_y"),
    method<jump>("jump"),
};
constexpr PropertySet cameraType{"camera", cameraProperties};

constexpr std::array layerProperties{field<&World::Layer::parallax, &Point::x>("parallax_x"),
                                     field<&World::Layer::parallax, &Point::y>("parallax_y"),
                                     field<&World::Layer::visible>("visible")};
constexpr PropertySet layerType{"layer", layerProperties};

int setLayer(lua_State* lua) {
    const auto [layer, isNew] = writableWorld(lua).layers.try_emplace(StackValue{lua, 1, "layer"}.as<int>());
    if (isNew) Sandbox::of(lua).charge(lua, 2 * sizeof(*layer));
    readOptions({lua, 2, "options"}, layerType, &layer->second);
    return 0;
}

constexpr std::array worldProperties{
    method<spawn>("spawn"),
    method<traitsOf>("traits"),
    Property{"camera", [](lua_State* lua, void* /*world*/) { pushFromRegistry(lua, CameraView); }},
    method<count>("count"),
    method<objects>("objects"),
    method<objectsAt>("objects_at"),
    method<objectsIn>("objects_in"),
    method<objectsUnder>("objects_under"),
    method<solidIn>("solid_in"),
    method<raycast>("raycast"),
    method<restartAnimation>("restart_animation"),
    method<teleport>("teleport"),
    method<convertPoint<&World::toWorld, &WorldView::toWorld>>("to_world"),
    method<convertPoint<&World::toScreen, &WorldView::toScreen>>("to_screen"),
    method<onScreen>("on_screen"),
    method<addTileMap>("tile_map"),
    method<loadMap>("load_map"),
    method<setLayer>("layer"),
    field<&World::background>("background"),
};
constexpr PropertySet worldType{"world", worldProperties};

}  // namespace

const PropertySet traitsType{"traits", traitsProperties};

void bindWorld(lua_State* lua) {
    registerObjectType(lua);
    World& world = writableWorld(lua);
    world.indexObjects();
    pushView(lua, cameraType, &world.camera);
    storeInRegistry(lua, CameraView);
    pushView(lua, worldType, &world);
    lua_setglobal(lua, "world");
}

}  // namespace loopgraph::script
