#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/format/json_tree.hpp"

namespace loopgraph {

/// One value as each side of a merge has it, if it has it.
struct ThreeVersions {
    std::optional<JsonValue> base;
    std::optional<JsonValue> ours;
    std::optional<JsonValue> theirs;
};

/// The fields by which an item of a list is recognised. An item that is not an object is its own identity.
using IdentityFields = std::array<std::string_view, 2>;

struct ListAlignment {
    std::vector<ThreeVersions> items;  ///< In the merged order, with those that one side has deleted.
    bool ordersConflict = false;       ///< The sides reordered the list differently, and ours was followed.
};

/// Finds which items of three versions of a list are the same item. A missing list counts as empty.
ListAlignment alignLists(const ThreeVersions& lists, const IdentityFields& identity);

}  // namespace loopgraph
