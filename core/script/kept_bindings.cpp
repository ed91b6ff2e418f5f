// `keep` and `kept`.

#include "core/script/kept_bindings.hpp"

#include <unordered_map>

#include "core/model/text.hpp"
#include "core/script/key_index.hpp"
#include "core/script/properties.hpp"
#include "core/script/standard_library.hpp"

namespace loopgraph::script {
namespace {

KeptHeap& keptHeap(lua_State* lua) {
    return Sandbox::of(lua).budget().kept;
}

KeptPointer* keptPointerAt(lua_State* lua, int index) {
    if (!lua_getmetatable(lua, index = lua_absindex(lua, index))) return nullptr;
    const bool hasProxies = lua_rawgeti(lua, LUA_REGISTRYINDEX, KeptTables) == LUA_TTABLE;
    lua_pushvalue(lua, index);
    void* pointer = hasProxies && lua_rawget(lua, -2) != LUA_TNIL ? lua_touserdata(lua, -1) : nullptr;
    lua_pop(lua, 3);
    return static_cast<KeptPointer*>(pointer);
}

/// Makes the empty table on top of the stack the proxy of that one.
void makeProxy(lua_State* lua, const KeptPointer& table) {
    const int proxy = lua_gettop(lua);
    pushFromRegistry(lua, KeptTables);
    lua_pushvalue(lua, proxy);
    new (lua_newuserdatauv(lua, sizeof(KeptPointer), 0)) KeptPointer(table);
    pushFromRegistry(lua, KeptPointerType);
    lua_setmetatable(lua, -2);
    lua_rawset(lua, -3);
    pushFromRegistry(lua, KeptProxies);
    lua_pushvalue(lua, proxy);
    lua_rawsetp(lua, -2, table.get());
    pushFromRegistry(lua, KeptType);
    lua_setmetatable(lua, proxy);
    lua_settop(lua, proxy);
}

void pushProxy(lua_State* lua, const KeptPointer& table) {
    pushFromRegistry(lua, KeptProxies);
    if (lua_rawgetp(lua, -1, table.get()) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        makeProxy(lua, table);
    }
    lua_remove(lua, -2);
}

void pushKeptValue(lua_State* lua, const KeptValue& kept) {
    std::visit(
        [&]<class Type>(const Type& value) {
            if constexpr (std::is_same_v<Type, std::monostate>) {
                lua_pushnil(lua);
            } else if constexpr (std::is_same_v<Type, KeptPointer>) {
                pushProxy(lua, value);
            } else {
                push(lua, value);
            }
        },
        kept);
}

/// Nothing for what cannot be a key.
std::optional<KeptValue> keptKeyAt(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) return std::string(textAt(lua, index));
    if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
    int fits = 0;
    if (const lua_Integer integer = lua_tointegerx(lua, index, &fits); fits) return integer;
    if (const double number = lua_tonumberx(lua, index, &fits); fits && number == number) return number;
    return std::nullopt;
}

void pushKeptField(lua_State* lua, const KeptTable& table, const std::optional<KeptValue>& key) {
    const auto found = key ? table.fields().find(*key) : table.fields().end();
    found == table.fields().end() ? lua_pushnil(lua) : pushKeptValue(lua, found->second);
}

/// Sets one field of a kept table. The Lua tables in the value are moved out of Lua and become proxies, so
/// that whoever holds them shares them too. If anything is refused, nothing changes.
class KeptAssignment {
public:
    explicit KeptAssignment(lua_State* lua) : lua_(lua) {}

    void assign(KeptTable& table, int key, int value) {
        const KeptValue name = keyAt(key);
        if (lua_istable(lua_, value)) lua_newtable(lua_);
        queue_ = lua_gettop(lua_);
        KeptValue kept = valueAt(value);
        for (lua_Integer i = 1; i <= queued_; ++i, lua_pop(lua_, 1)) {
            KeptTable& copy = *pushQueued(i);
            forEachField(lua_, -1, [&](int k, int v) { set(copy, keyAt(k), valueAt(v)); });
        }
        for (lua_Integer i = 1; i <= queued_; ++i, lua_pop(lua_, 1)) replaceByProxy(pushQueued(i));
        set(table, name, std::move(kept));
    }

private:
    KeptValue keyAt(int index) const {
        std::optional<KeptValue> key = keptKeyAt(lua_, index);
        if (!key) StackValue{lua_, index, "key"}.refuse("a number, a text, true or false in kept data");
        return std::move(*key);
    }

    KeptValue valueAt(int index) {
        if (lua_isnil(lua_, index)) return {};
        if (lua_istable(lua_, index)) return tableAt(index);
        if (lua_type(lua_, index) == LUA_TNUMBER && !lua_isinteger(lua_, index))
            return lua_tonumber(lua_, index);
        if (std::optional<KeptValue> value = keptKeyAt(lua_, index)) return std::move(*value);
        refuseAsData(lua_, index);
    }

    /// A table that is new is queued, to be filled later.
    KeptPointer tableAt(int index) {
        if (const KeptPointer* known = keptPointerAt(lua_, index)) return *known;
        if (hasOwnMetatable(lua_, index))
            raiseError(lua_, "A table with a metatable is not plain data, and cannot be kept.");
        KeptPointer& copy = copies_[lua_topointer(lua_, index)];
        if (copy) return copy;
        lua_pushvalue(lua_, index);
        lua_rawseti(lua_, queue_, ++queued_);
        return copy = keptHeap(lua_).makeTable(Sandbox::ageOf(lua_, index));
    }

    const KeptPointer& pushQueued(lua_Integer number) const {
        lua_rawgeti(lua_, queue_, number);
        return copies_.at(lua_topointer(lua_, -1));
    }

    void replaceByProxy(const KeptPointer& copy) const {
        for (lua_pushnil(lua_); lua_next(lua_, -2); lua_rawset(lua_, -4)) {
            lua_copy(lua_, -2, -1);
            lua_pushnil(lua_);
        }
        makeProxy(lua_, copy);
    }

    void set(KeptTable& table, const KeptValue& key, KeptValue value) const {
        Sandbox::of(lua_).watchdog().check(lua_);
        keptHeap(lua_).set(table, key, std::move(value));
        Sandbox::of(lua_).charge(lua_, 0);
    }

    lua_State* lua_;
    int queue_ = 0;  // Where the list of the Lua tables is on the stack.
    lua_Integer queued_ = 0;
    std::unordered_map<const void*, KeptPointer> copies_;
};

int proxyIndex(lua_State* lua) {
    pushKeptField(lua, *keptTableAt(lua, 1), keptKeyAt(lua, 2));
    return 1;
}

int proxyNewIndex(lua_State* lua) {
    writableLoop(lua, "change `kept`");
    KeptAssignment(lua).assign(*keptTableAt(lua, 1), 2, 3);
    lua_settop(lua, 1);
    return 1;
}

int proxyLength(lua_State* lua) {
    lua_pushinteger(lua, keptTableAt(lua, 1)->length());
    return 1;
}

int proxyPairs(lua_State* lua) {
    lua_pushcfunction(lua, nextOfKept);
    lua_insert(lua, 1);
    return 2;
}

/// `rawget`, `rawset` or `rawlen`, to which a proxy would look empty.
template <int arguments, lua_CFunction forProxy, lua_CFunction otherwise = callOriginal>
int rawAccess(lua_State* lua) {
    return lua_gettop(lua) >= arguments && keptTableAt(lua, 1) ? catching<forProxy>(lua) : otherwise(lua);
}

template <class... Types, class Visit>
bool visitAnyOf(std::any& kept, const Visit& visit) {
    return ((kept.type() == typeid(Types) && (visit(*std::any_cast<Types>(&kept)), true)) || ...);
}

/// A script keeps a table with the name as its one field. A C++ body keeps the value itself.
template <class Visit>
void visitKept(lua_State* lua, std::string_view name, std::any& kept, const Visit& visit) {
    if (visitAnyOf<KeptPointer, bool, int, std::int64_t, float, double, std::string, const char*, Data>(
            kept, visit))
        return;
    raiseError(lua, concat(cited(name),
                           " is kept by a C++ body, as a type that Lua cannot read. It reads bool, int, "
                           "std::int64_t, float, double, std::string and Data."));
}

int keep(lua_State* lua) {
    Services& loop = writableLoop(lua, "keep anything");
    const std::string_view name = StackValue{lua, 1, "name"}.text();
    lua_settop(lua, 2);
    ScriptContext& script = ScriptContext::of(lua);
    if (lua_isnil(lua, 2)) {
        loop.keep(name, {});
        script.keptNames.erase(std::string(name));
        return 1;
    }
    KeptPointer box = keptHeap(lua).makeTable(0);
    KeptAssignment(lua).assign(*box, 1, 2);
    loop.keep(name, std::move(box));
    script.keptNames.emplace(name);
    lua_settop(lua, 2);
    return 1;
}

int keptIndex(lua_State* lua) {
    pushKept(lua, StackValue{lua, 2, "name"}.text());
    return 1;
}

int keptNewIndex(lua_State* lua) {
    writableLoop(lua, "change `kept`");
    const std::string_view name = StackValue{lua, 2, "name"}.text();
    std::any* kept = readableLoop(lua).kept(name);
    if (!kept) raiseError(lua, concat("No loop keeps ", cited(name), ". Call `keep` first."));
    const StackValue given{lua, 3, name};
    visitKept(lua, name, *kept, [&]<class Type>(Type& value) {
        if constexpr (std::is_same_v<Type, KeptPointer>) {
            KeptAssignment(lua).assign(*value, 2, 3);
        } else if constexpr (std::is_floating_point_v<Type>) {
            value = static_cast<Type>(given.as<double>());
        } else if constexpr (std::is_integral_v<Type>) {
            read(given, value);
        } else if constexpr (std::is_same_v<Type, std::string>) {
            value = given.text();
        } else {
            raiseError(lua, concat(cited(name), " is kept by a C++ body, as a type that Lua can only read."));
        }
    });
    return 0;
}

}  // namespace

KeptTable* keptTableAt(lua_State* lua, int index) {
    const KeptPointer* pointer = keptPointerAt(lua, index);
    return pointer ? pointer->get() : nullptr;
}

bool pushKeptEntryAfter(lua_State* lua, const KeptTable& table, int key) {
    const auto next = table.fields().upper_bound(keptKeyAt(lua, key).value_or(KeptValue()));
    if (next == table.fields().end()) return false;
    pushKeptValue(lua, next->first);
    pushKeptValue(lua, next->second);
    return true;
}

int nextOfKept(lua_State* lua) {
    const KeptTable* table = keptTableAt(lua, 1);
    if (!table) return luaL_typeerror(lua, 1, "kept table");
    return pushKeptEntryAfter(lua, *table, 2) ? 2 : returnNil(lua);
}

void pushKept(lua_State* lua, std::string_view name) {
    std::any* kept = readableLoop(lua).kept(name);
    if (!kept) return lua_pushnil(lua);
    visitKept(lua, name, *kept, [&]<class Type>(const Type& value) {
        if constexpr (std::is_same_v<Type, KeptPointer>) {
            pushKeptField(lua, *value, std::string(name));
        } else if constexpr (std::is_same_v<Type, const char*>) {
            lua_pushstring(lua, value);
        } else {
            push(lua, value);
        }
    });
}

void refuseAsData(lua_State* lua, int index) {
    const bool isNamed = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    raiseError(lua, concat("Plain data holds numbers, texts, true, false and tables, but no ",
                           isNamed ? lua_tostring(lua, -1) : luaL_typename(lua, index), "."));
}

void bindKept(lua_State* lua) {
    registerWeakTable(lua, KeptTables, "k");
    registerWeakTable(lua, KeptProxies, "v");
    // `tostring` gives a proxy no number, as the collector decides whether it is still the same one.
    const auto show = [](lua_State* l) { return lua_pushliteral(l, "table: kept"), 1; };
    pushMetatable(lua, "table",
                  {{"__index", proxyIndex},
                   {"__newindex", catching<proxyNewIndex>},
                   {"__len", proxyLength},
                   {"__pairs", proxyPairs},
                   {"__tostring", show}});
    storeInRegistry(lua, KeptType);
    const auto release = [](lua_State* l) {
        return static_cast<KeptPointer*>(lua_touserdata(l, 1))->reset(), 0;
    };
    pushMetatable(lua, "pointer", {{"__gc", release}});
    storeInRegistry(lua, KeptPointerType);

    lua_pushglobaltable(lua);
    setFunctions(lua, {{"keep", catching<keep>}});
    wrapFunctions(lua, {{"rawget", rawAccess<2, proxyIndex>},
                        {"rawlen", rawAccess<1, proxyLength>},
                        {"rawset", rawAccess<3, proxyNewIndex, rawSetField>}});
    lua_pop(lua, 1);
    lua_newtable(lua);
    pushMetatable(lua, "kept", {{"__index", keptIndex}, {"__newindex", catching<keptNewIndex>}});
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "kept");
}

}  // namespace loopgraph::script
