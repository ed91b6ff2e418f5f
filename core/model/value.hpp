#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "loopgraph/basics.hpp"

namespace loopgraph {

/// In the order of Value's alternatives.
enum class ValueType : std::uint8_t { Number, Boolean, Text };

/// The `saved` variables of a game, by name.
using SavedValues = std::map<std::string, Value, std::less<>>;

inline ValueType typeOf(const Value& value) {
    return static_cast<ValueType>(value.index());
}

/// For messages: "a number", "true or false", "a text".
std::string_view describe(ValueType type);

/// As a player reads it: `3`, `true`, a text without quotes.
std::string toText(const Value& value);

std::string toJson(const Value& value);

}  // namespace loopgraph
