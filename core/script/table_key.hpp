#pragma once

#include <algorithm>

#include "core/script/sandbox.hpp"

namespace loopgraph::script {

/// A table's key, in a form that can be put in order without Lua.
struct TableKey {
    enum class Kind : std::uint8_t { Whole, Fraction, Text, Other };

    TableKey(lua_State* lua, int index) {
        const int type = lua_type(lua, index);
        if (lua_isinteger(lua, index)) {
            kind = Kind::Whole, whole = lua_tointeger(lua, index);
        } else if (type == LUA_TNUMBER) {
            kind = Kind::Fraction, fraction = lua_tonumber(lua, index);
        } else if (type == LUA_TSTRING) {
            kind = Kind::Text, letters = lua_tolstring(lua, index, &size);
        } else {
            age = type == LUA_TBOOLEAN ? lua_toboolean(lua, index) : Sandbox::ageOf(lua, index);
        }
    }

    bool operator<(const TableKey& other) const {
        if (kind != other.kind)
            return std::max(kind, other.kind) == Kind::Fraction ? number() < other.number()
                                                                : kind < other.kind;
        switch (kind) {
            case Kind::Whole: return whole < other.whole;
            case Kind::Fraction: return fraction < other.fraction;
            case Kind::Text:
                return std::string_view(letters, size) < std::string_view(other.letters, other.size);
            case Kind::Other: break;
        }
        return age < other.age;
    }

    long double number() const { return kind == Kind::Whole ? static_cast<long double>(whole) : fraction; }

    Kind kind = Kind::Other;
    int slot = 0;  ///< Where the key itself is kept, unless it is a whole number.
    union {
        lua_Integer whole;
        double fraction;
        const char* letters;
        std::uint64_t age;
    };
    std::size_t size = 0;
};

}  // namespace loopgraph::script
