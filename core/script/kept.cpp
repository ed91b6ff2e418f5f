#include "core/script/kept.hpp"

#include <variant>

#include "core/model/text.hpp"
#include "core/script/library.hpp"
#include "core/script/properties.hpp"

namespace loopgraph::script {
namespace {

using TablePointer = std::shared_ptr<KeptTable>;
using Data = std::variant<std::monostate, lua_Integer, double, std::string, bool, TablePointer>;

/// That of `pairs`. No key is nil or a table.
struct KeyOrder {
    static long double numberOf(const Data& key) {
        return key.index() == 1 ? static_cast<long double>(std::get<1>(key)) : std::get<2>(key);
    }
    bool operator()(const Data& a, const Data& b) const {
        return a.index() + b.index() == 3 ? numberOf(a) < numberOf(b) : a < b;
    }
};

std::size_t bytesOf(const Data& data) {
    const auto* text = std::get_if<std::string>(&data);
    return sizeof(Data) + 24 + (text ? text->size() : 0);
}

}  // namespace

class KeptTable {
public:
    KeptTable(Allowance& allowance, std::uint64_t age) : allowance_(allowance), age_(age) {
        allowance_.bytes += sizeof(KeptTable);
    }
    KeptTable(const KeptTable&) = delete;
    KeptTable& operator=(const KeptTable&) = delete;

    /// Without recursion, as a script can make a chain of any length.
    ~KeptTable() {
        std::vector<TablePointer> orphans;
        for (clear(orphans); !orphans.empty();) {
            const TablePointer table = std::move(orphans.back());
            orphans.pop_back();
            if (table.use_count() == 1) table->clear(orphans);
        }
        allowance_.bytes -= sizeof(KeptTable);
    }

    const std::map<Data, Data, KeyOrder>& fields() const { return fields_; }
    lua_Integer length() const { return length_; }
    std::uint64_t age() const { return age_; }

    void set(const Data& key, Data value) {
        if (const auto old = fields_.find(key); old != fields_.end()) {
            allowance_.bytes -= bytesOf(key) + bytesOf(old->second);
            fields_.erase(old);
        }
        const auto* index = std::get_if<lua_Integer>(&key);
        if (value.index() == 0) {
            if (index && *index == length_) {
                while (length_ > 0 && !fields_.contains(length_)) --length_;
            }
            return;
        }
        allowance_.bytes += bytesOf(key) + bytesOf(value);
        fields_.emplace(key, std::move(value));
        while (index && fields_.contains(length_ + 1)) ++length_;
    }

private:
    void clear(std::vector<TablePointer>& orphans) {
        for (auto& [key, value] : fields_) {
            allowance_.bytes -= bytesOf(key) + bytesOf(value);
            if (auto* table = std::get_if<TablePointer>(&value)) orphans.push_back(std::move(*table));
        }
        fields_.clear();
    }

    Allowance& allowance_;
    std::uint64_t age_;
    std::map<Data, Data, KeyOrder> fields_;
    lua_Integer length_ = 0;
};

namespace {

TablePointer* pointerAt(lua_State* lua, int index) {
    if (!lua_getmetatable(lua, index = lua_absindex(lua, index))) return nullptr;
    pushRegistered(lua, KeptTables);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    void* pointer = lua_touserdata(lua, -1);
    lua_pop(lua, 3);
    return static_cast<TablePointer*>(pointer);
}

/// Makes the empty table on top of the stack stand for that one.
void standFor(lua_State* lua, const TablePointer& table) {
    const int view = lua_gettop(lua);
    pushRegistered(lua, KeptTables);
    lua_pushvalue(lua, view);
    new (lua_newuserdatauv(lua, sizeof(TablePointer), 0)) TablePointer(table);
    pushRegistered(lua, KeptPointerType);
    lua_setmetatable(lua, -2);
    lua_rawset(lua, -3);
    pushRegistered(lua, KeptViews);
    lua_pushvalue(lua, view);
    lua_rawsetp(lua, -2, table.get());
    pushRegistered(lua, KeptType);
    lua_setmetatable(lua, view);
    lua_settop(lua, view);
}

void pushData(lua_State* lua, const Data& data) {
    const auto pushTable = [&](const TablePointer& table) {
        pushRegistered(lua, KeptViews);
        if (lua_rawgetp(lua, -1, table.get()) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_newtable(lua);
            Sandbox::setAge(lua, -1, table->age());
            standFor(lua, table);
        }
        lua_remove(lua, -2);
    };
    std::visit(
        [&]<class Type>(const Type& value) {
            if constexpr (std::is_same_v<Type, std::monostate>) {
                lua_pushnil(lua);
            } else if constexpr (std::is_same_v<Type, TablePointer>) {
                pushTable(value);
            } else {
                push(lua, value);
            }
        },
        data);
}

/// Nil for what cannot be a key.
Data keyAt(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) return std::string(textAt(lua, index));
    if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
    int is = 0;
    if (const lua_Integer whole = lua_tointegerx(lua, index, &is); is) return whole;
    if (const double number = lua_tonumberx(lua, index, &is); is && number == number) return number;
    return {};
}

void pushField(lua_State* lua, const KeptTable& table, const Data& key) {
    const auto found = key.index() == 0 ? table.fields().end() : table.fields().find(key);
    found == table.fields().end() ? lua_pushnil(lua) : pushData(lua, found->second);
}

void setField(lua_State* lua, KeptTable& table, int key, int value, int depth);

/// Moves a table's content out of Lua, and leaves it standing for that: so whoever holds it shares it too.
TablePointer adopt(lua_State* lua, int index, int depth) {
    if (const TablePointer* known = pointerAt(lua, index)) return *known;
    stopWatching(lua, index);
    if (lua_getmetatable(lua, index))
        fail(lua, "A table with a metatable is no plain data, and cannot be kept.");
    checkDepth(lua, depth);
    auto table = std::make_shared<KeptTable>(Sandbox::of(lua).allowance(), Sandbox::ageOf(lua, index));
    forEachField(lua, index, [&](int key, int value) { setField(lua, *table, key, value, depth + 1); });
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, index);
    }
    lua_pushvalue(lua, index);
    standFor(lua, table);
    lua_pop(lua, 1);
    return table;
}

Data valueAt(lua_State* lua, int index, int depth) {
    switch (lua_type(lua, index)) {
        case LUA_TNIL: return {};
        case LUA_TTABLE: return adopt(lua, index, depth);
        case LUA_TNUMBER:
            if (!lua_isinteger(lua, index)) return lua_tonumber(lua, index);
            [[fallthrough]];
        case LUA_TSTRING:
        case LUA_TBOOLEAN: return keyAt(lua, index);
        default: refuseAsData(lua, index);
    }
}

/// Tables are freed by counting their holders, so none may come to hold itself.
void refuseIfInside(lua_State* lua, const KeptTable& table, const Data& data, int depth) {
    const auto* inner = std::get_if<TablePointer>(&data);
    if (!inner) return;
    if (inner->get() == &table) fail(lua, "A kept table cannot hold itself.");
    checkDepth(lua, depth);
    for (const auto& field : (*inner)->fields()) refuseIfInside(lua, table, field.second, depth + 1);
}

void setField(lua_State* lua, KeptTable& table, int key, int value, int depth) {
    Sandbox::of(lua).watchdog().check(lua);
    const Data name = keyAt(lua, key);
    if (name.index() == 0) Given{lua, key, "key"}.refuse("a number, a text, true or false in kept data");
    Data data = valueAt(lua, value, depth);
    if (depth == 0) refuseIfInside(lua, table, data, 0);
    table.set(name, std::move(data));
    Sandbox::of(lua).charge(lua, 0);
}

int getOfTable(lua_State* lua) {
    pushField(lua, *keptTableAt(lua, 1), keyAt(lua, 2));
    return 1;
}

int setOfTable(lua_State* lua) {
    changing(lua, "change `kept`");
    setField(lua, *keptTableAt(lua, 1), 2, 3, 0);
    return 0;
}

int rawSet(lua_State* lua) {
    stopWatching(lua, 1);
    if (lua_gettop(lua) < 3 || !keptTableAt(lua, 1)) return callOriginal(lua);
    setOfTable(lua);
    lua_settop(lua, 1);
    return 1;
}

int lengthOfTable(lua_State* lua) {
    lua_pushinteger(lua, keptTableAt(lua, 1)->length());
    return 1;
}

int pairsOfTable(lua_State* lua) {
    lua_pushcfunction(lua, nextOfKept);
    lua_insert(lua, 1);
    return 2;
}

/// What a loop keeps under a name is a table with that one field.
KeptTable* boxOf(lua_State* lua, std::string_view name) {
    const std::any* kept = reading(lua).kept(name);
    if (!kept) return nullptr;
    const auto* box = std::any_cast<TablePointer>(kept);
    if (!box) fail(lua, concat(cited(name), " is kept by a C++ body, and Lua cannot read it."));
    return box->get();
}

int keep(lua_State* lua) {
    Services& loop = changing(lua, "keep anything");
    const std::string_view name = Given{lua, 1, "name"}.text();
    lua_settop(lua, 2);
    Script& script = Script::of(lua);
    if (lua_isnil(lua, 2)) {
        loop.keep(name, {});
        script.keptNames.erase(std::string(name));
        return 1;
    }
    auto box = std::make_shared<KeptTable>(script.allowance(), 0);
    setField(lua, *box, 1, 2, 0);
    loop.keep(name, std::move(box));
    script.keptNames.emplace(name);
    return 1;
}

int getOfKept(lua_State* lua) {
    pushKept(lua, Given{lua, 2, "name"}.text());
    return 1;
}

int setOfKept(lua_State* lua) {
    changing(lua, "change `kept`");
    const std::string_view name = Given{lua, 2, "name"}.text();
    KeptTable* box = boxOf(lua, name);
    if (!box) fail(lua, concat("No loop keeps ", cited(name), ". Call `keep` first."));
    setField(lua, *box, 2, 3, 0);
    return 0;
}

}  // namespace

KeptTable* keptTableAt(lua_State* lua, int index) {
    const TablePointer* pointer = pointerAt(lua, index);
    return pointer ? pointer->get() : nullptr;
}

int nextOfKept(lua_State* lua) {
    const KeptTable* table = keptTableAt(lua, 1);
    luaL_argexpected(lua, table, 1, "kept table");
    const Data key = keyAt(lua, 2);
    const auto next = key.index() == 0 ? table->fields().begin() : table->fields().upper_bound(key);
    if (next == table->fields().end()) return giveNil(lua);
    pushData(lua, next->first);
    pushData(lua, next->second);
    return 2;
}

void pushKept(lua_State* lua, std::string_view name) {
    const KeptTable* box = boxOf(lua, name);
    box ? pushField(lua, *box, std::string(name)) : lua_pushnil(lua);
}

void refuseAsData(lua_State* lua, int index) {
    const bool isNamed = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    fail(lua, concat("Plain data holds numbers, texts, true, false and tables, but no ",
                     isNamed ? lua_tostring(lua, -1) : luaL_typename(lua, index), "."));
}

void checkDepth(lua_State* lua, int depth) {
    constexpr int deepest = 100;
    Sandbox::of(lua).watchdog().check(lua);
    if (depth >= deepest)
        fail(lua, concat("A table holds itself, or lies more than ", deepest, " tables deep."));
}

void bindKept(lua_State* lua) {
    registerWeakTable(lua, KeptTables, WeakKeys);
    registerWeakTable(lua, KeptViews, WeakValues);
    // It has no number to show: whether the table that stands for it is still the same is up to the
    // collector.
    const auto show = [](lua_State* l) { return lua_pushliteral(l, "table: kept"), 1; };
    pushMetatable(lua, "table",
                  {{"__index", getOfTable},
                   {"__newindex", bridged<setOfTable>},
                   {"__len", lengthOfTable},
                   {"__pairs", pairsOfTable},
                   {"__tostring", show}});
    setRegistered(lua, KeptType);
    const auto release = [](lua_State* l) {
        return static_cast<TablePointer*>(lua_touserdata(l, 1))->reset(), 0;
    };
    pushMetatable(lua, "pointer", {{"__gc", release}});
    setRegistered(lua, KeptPointerType);

    lua_pushglobaltable(lua);
    setFunctions(lua, {{"keep", bridged<keep>}});
    wrapFunctions(lua, {{"rawset", bridged<rawSet>}});
    lua_pop(lua, 1);
    lua_newtable(lua);
    pushMetatable(lua, "kept", {{"__index", getOfKept}, {"__newindex", bridged<setOfKept>}});
    lua_setmetatable(lua, -2);
    lua_setglobal(lua, "kept");
}

}  // namespace loopgraph::script
