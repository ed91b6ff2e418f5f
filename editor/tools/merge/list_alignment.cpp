#include "editor/tools/merge/list_alignment.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <string>

#include "core/model/text.hpp"
#include "editor/tools/merge/item_matching.hpp"

namespace loopgraph {
namespace {

using JsonItems = std::vector<JsonValue>;
/// A list, as indices into all the items.
using ItemOrder = std::vector<std::size_t>;

JsonItems itemsOf(const std::optional<JsonValue>& list) {
    JsonItems items;
    if (list) list->forEachItem([&](JsonValue item) { items.push_back(item); });
    return items;
}

/// With `findsRenames`, items also match if they differ in nothing but their identity.
std::vector<std::size_t> matchJsonItems(const JsonItems& oldItems, const JsonItems& newItems,
                                        const IdentityFields& identity, bool findsRenames) {
    const auto keyOfFields = [](auto isPartOfKey) {
        return [isPartOfKey](const JsonValue& item) {
            std::string key;
            item.forEachField([&](std::string_view name, JsonValue value) {
                if (isPartOfKey(name)) key += concat(name, value.dump());
            });
            return key;
        };
    };
    const auto isIdentity = [&](std::string_view name) { return name == identity[0] || name == identity[1]; };
    // A line of dialogue may have nothing but its text, so those that are left over match in their order.
    const auto anyLine = [&](const JsonValue&) {
        return findsRenames && identity[0] == "text" ? "line" : "";
    };
    return matchItems(oldItems, newItems, &JsonValue::dump, keyOfFields(isIdentity),
                      keyOfFields([&](std::string_view name) { return name == identity[0]; }),
                      keyOfFields([&](std::string_view name) { return findsRenames && !isIdentity(name); }),
                      anyLine);
}

/// An item that only `second` has follows its predecessor there, and whatever `first` added in that place.
std::vector<ThreeVersions> interleave(const std::vector<ThreeVersions>& items, const ItemOrder& first,
                                      const ItemOrder& second) {
    std::list<ThreeVersions> merged;
    std::map<std::size_t, std::list<ThreeVersions>::iterator> placed;
    for (const std::size_t i : first) placed[i] = merged.insert(merged.end(), items[i]);
    auto next = merged.begin();
    for (const std::size_t i : second) {
        if (placed.contains(i)) {
            next = std::next(placed[i]);
            continue;
        }
        while (!items[i].base && next != merged.end() && !next->base && !(next->ours && next->theirs)) ++next;
        merged.insert(next, items[i]);
    }
    return {merged.begin(), merged.end()};
}

}  // namespace

ListAlignment alignLists(const ThreeVersions& lists, const IdentityFields& identity) {
    const JsonItems base = itemsOf(lists.base);
    std::vector<ThreeVersions> items;  // Those of the base first, in its order.
    for (const JsonValue& item : base) items.push_back({.base = item});
    JsonItems addedByUs;
    const auto addSide = [&](std::optional<JsonValue> ThreeVersions::*side) {
        const JsonItems values = itemsOf(lists.*side);
        // Variables have too few fields for a renamed one to be told from a new one.
        ItemOrder order = matchJsonItems(values, base, identity, !identity[1].empty());
        JsonItems added;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (order[i] == unmatched) added.push_back(values[i]);
        }
        const ItemOrder addedByBoth = matchJsonItems(added, addedByUs, identity, false);
        for (std::size_t i = 0, next = 0; i < values.size(); ++i) {
            if (order[i] == unmatched) {
                const std::size_t match = addedByBoth[next++];
                order[i] = match == unmatched ? items.size() : base.size() + match;
                if (match == unmatched) items.emplace_back();
            }
            items[order[i]].*side = values[i];
        }
        addedByUs = std::move(added);
        return order;
    };
    const ItemOrder ours = addSide(&ThreeVersions::ours);
    const ItemOrder theirs = addSide(&ThreeVersions::theirs);
    const auto keptByBoth = [&](ItemOrder order) {
        std::erase_if(order,
                      [&](std::size_t i) { return !items[i].base || !items[i].ours || !items[i].theirs; });
        return order;
    };
    const bool weReordered = !std::ranges::is_sorted(keptByBoth(ours));
    const bool theyReordered = !std::ranges::is_sorted(keptByBoth(theirs));
    return {theyReordered && !weReordered ? interleave(items, theirs, ours) : interleave(items, ours, theirs),
            weReordered && theyReordered && keptByBoth(ours) != keptByBoth(theirs)};
}

}  // namespace loopgraph
