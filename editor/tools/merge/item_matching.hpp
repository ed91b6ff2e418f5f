#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace loopgraph {

constexpr std::size_t unmatched = ~std::size_t{0};

/// For each old item, the index of the new one that is a version of it, or `unmatched`. Each of `keys` gives
/// an item's key, and is tried on what the earlier ones left over. An empty key matches nothing.
template <class List, class... Keys>
std::vector<std::size_t> matchItems(const List& oldItems, const List& newItems, const Keys&... keys) {
    std::vector<std::size_t> matches(oldItems.size(), unmatched);
    std::vector<bool> isTaken(newItems.size());
    const auto matchBy = [&](const auto& keyOf) {
        std::multimap<std::string, std::size_t> free;
        for (std::size_t i = 0; i < newItems.size(); ++i) {
            if (!isTaken[i]) free.emplace(std::invoke(keyOf, newItems[i]), i);
        }
        free.erase("");
        for (std::size_t i = 0; i < oldItems.size() && !free.empty(); ++i) {
            if (matches[i] != unmatched) continue;
            const std::string key = std::invoke(keyOf, oldItems[i]);
            const auto first = free.lower_bound(key);
            if (first == free.end() || first->first != key) continue;
            matches[i] = first->second;
            isTaken[matches[i]] = true;
            free.erase(first);
        }
    };
    (matchBy(keys), ...);
    return matches;
}

}  // namespace loopgraph
