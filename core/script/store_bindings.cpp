// Plain data as the store's bytes: T and F; `i12;` and `f0.5;`; `s2;hi`; `{` key value ... `}`.

#include <charconv>

#include "core/model/text.hpp"
#include "core/script/kept_bindings.hpp"
#include "core/script/properties.hpp"
#include "core/script/standard_library.hpp"
#include "core/world/store.hpp"

namespace loopgraph::script {
namespace {

void checkDepth(lua_State* lua, int depth) {
    constexpr int deepest = 100;
    Sandbox::of(lua).watchdog().check(lua);
    if (depth >= deepest)
        raiseError(
            lua, concat("A table for the store holds itself, or lies more than ", deepest, " tables deep."));
}

template <class Number>
void encodeNumber(std::string& bytes, char mark, Number number) {
    std::array<char, 32> digits{mark};
    bytes.append(digits.data(), std::to_chars(digits.data() + 1, digits.data() + digits.size(), number).ptr);
    bytes += ';';
}

void encode(lua_State* lua, int index, std::string& bytes, int depth) {
    checkDepth(lua, depth);
    if (bytes.size() > Store::mostValueBytes) return;  // The store will refuse it.
    switch (lua_type(lua, index)) {
        case LUA_TBOOLEAN: bytes += lua_toboolean(lua, index) ? 'T' : 'F'; break;
        case LUA_TNUMBER:
            lua_isinteger(lua, index) ? encodeNumber(bytes, 'i', lua_tointeger(lua, index))
                                      : encodeNumber(bytes, 'f', lua_tonumber(lua, index));
            break;
        case LUA_TSTRING:
            encodeNumber(bytes, 's', lua_rawlen(lua, index));
            bytes += textAt(lua, index).substr(0, Store::mostValueBytes);
            break;
        case LUA_TTABLE:
            bytes += '{';
            forEachField(lua, index, [&](int key, int value) {
                if (lua_istable(lua, key))
                    StackValue{lua, key, "key"}.refuse("a number, a text, true or false in the store");
                encode(lua, key, bytes, depth + 1);
                encode(lua, value, bytes, depth + 1);
            });
            bytes += '}';
            break;
        default: refuseAsData(lua, index);
    }
}

class StoreDecoder {
public:
    StoreDecoder(lua_State* lua, std::string_view key, std::string_view bytes)
        : lua_(lua), key_(key), rest_(bytes) {}

    void pushAll() {
        pushValue(0);
        if (!rest_.empty()) refuse();
    }

private:
    [[noreturn]] void refuse() const {
        raiseError(lua_,
                   concat("What the store holds under ", cited(key_), " was not put there by a script."));
    }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) refuse();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class Number>
    Number takeNumber() {
        Number number{};
        const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number);
        take(end - rest_.begin());
        if (error != std::errc() || take(1) != ";") refuse();
        return number;
    }

    void pushValue(int depth) {
        checkDepth(lua_, depth);
        luaL_checkstack(lua_, 4, nullptr);
        switch (take(1)[0]) {
            case 'T': return push(lua_, true);
            case 'F': return push(lua_, false);
            case 'i': return push(lua_, takeNumber<lua_Integer>());
            case 'f': return push(lua_, takeNumber<double>());
            case 's': return push(lua_, take(takeNumber<std::size_t>()));
            case '{': break;
            default: refuse();
        }
        for (lua_newtable(lua_); !rest_.starts_with('}'); lua_rawset(lua_, -3)) {
            pushValue(depth + 1);
            pushValue(depth + 1);
        }
        take(1);
    }

    lua_State* lua_;
    std::string_view key_;
    std::string_view rest_;
};

int put(lua_State* lua) {
    Services& loop = writableLoop(lua, "change the store");
    const std::string_view key = textArgument(lua, 1);
    std::optional<std::string> bytes;
    if (!lua_isnoneornil(lua, 2)) encode(lua, 2, bytes.emplace(), 0);
    loop.store(key, bytes);
    return 0;
}

int get(lua_State* lua) {
    const std::string_view key = textArgument(lua, 1);
    const std::optional<std::string> bytes = readableLoop(lua).stored(key);
    if (!bytes) return returnNil(lua);
    StoreDecoder(lua, key, *bytes).pushAll();
    return 1;
}

}  // namespace

void bindStore(lua_State* lua) {
    setGlobalTable(lua, "store", {{"get", catching<get>}, {"put", catching<put>}});
}

}  // namespace loopgraph::script
