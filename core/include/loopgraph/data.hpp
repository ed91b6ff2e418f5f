#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace loopgraph {

/// A value of a JSON file, or the custom properties of something in a Tiled map. A field that is missing is
/// null, so `data["bat"]["speed"].number(40)` always has an answer.
struct Data {
    using List = std::vector<Data>;
    using Fields = std::map<std::string, Data, std::less<>>;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Fields> value;

    bool isNull() const { return value.index() == 0; }

    /// Each gives the fallback, or nothing, if the value is of another type.
    bool boolean(bool fallback = false) const { return as<bool>(fallback); }
    std::int64_t whole(std::int64_t fallback = 0) const { return as<std::int64_t>(fallback); }
    double number(double fallback = 0) const {
        return std::holds_alternative<std::int64_t>(value) ? static_cast<double>(whole())
                                                           : as<double>(fallback);
    }
    std::string text(const std::string& fallback = "") const { return as<std::string>(fallback); }
    const List& items() const { return orEmpty<List>(); }
    const Fields& fields() const { return orEmpty<Fields>(); }

    const Data& operator[](std::string_view name) const {
        static const Data null;
        const auto found = fields().find(name);
        return found == fields().end() ? null : found->second;
    }

private:
    template <class Type>
    Type as(const Type& fallback) const {
        const Type* held = std::get_if<Type>(&value);
        return held ? *held : fallback;
    }
    template <class Type>
    const Type& orEmpty() const {
        static const Type nothing;
        const Type* held = std::get_if<Type>(&value);
        return held ? *held : nothing;
    }
};

}  // namespace loopgraph
