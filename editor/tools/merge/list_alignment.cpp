#include "editor/tools/merge/list_alignment.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <string>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

/// Ways to tell that two items are one, from the surest to the least sure.
enum class MatchBy : std::uint8_t { Everything, BothIdentityFields, FirstIdentityField, OtherFields };

/// Empty if the item has none of those fields.
std::string matchKey(const JsonValue& item, MatchBy by, const IdentityFields& identity) {
    if (by == MatchBy::Everything || item.type() != JsonType::Object) return item.dump();
    std::string key;
    item.forEachField([&](std::string_view name, JsonValue value) {
        const bool isIdentity = name == identity[0] || name == identity[1];
        if (by == MatchBy::FirstIdentityField ? name == identity[0]
                                              : isIdentity != (by == MatchBy::OtherFields))
            key += concat(name, value.dump());
    });
    return key;
}

using ItemOrder = std::vector<std::size_t>;
using VersionMember = std::optional<JsonValue> ThreeVersions::*;

class ListAligner {
public:
    explicit ListAligner(const IdentityFields& identity) : identity_(identity) {}

    ListAlignment align(const ThreeVersions& lists) {
        if (lists.base) lists.base->forEachItem([&](JsonValue item) { items_.push_back({.base = item}); });
        const ItemOrder ours = addSide(lists.ours, &ThreeVersions::ours);
        const ItemOrder theirs = addSide(lists.theirs, &ThreeVersions::theirs);
        const ItemOrder oursKept = keptByBoth(ours);
        const ItemOrder theirsKept = keptByBoth(theirs);
        const bool weReordered = !std::ranges::is_sorted(oursKept);
        const bool theyReordered = !std::ranges::is_sorted(theirsKept);
        return {theyReordered && !weReordered ? interleave(theirs, ours) : interleave(ours, theirs),
                weReordered && theyReordered && oursKept != theirsKept};
    }

private:
    /// Gives each item of the list its place in `items_`.
    ItemOrder addSide(const std::optional<JsonValue>& list, VersionMember side) {
        std::vector<JsonValue> values;
        if (list) list->forEachItem([&](JsonValue item) { values.push_back(item); });
        ItemOrder order(values.size(), unmatched);
        const auto match = [&](VersionMember other, MatchBy by) {
            std::multimap<std::string, std::size_t> candidates;
            for (std::size_t i = 0; i < items_.size(); ++i) {
                const ThreeVersions& item = items_[i];
                if (!(item.*side) && item.*other && (other == &ThreeVersions::base || !item.base))
                    candidates.emplace(matchKey(*(item.*other), by, identity_), i);
            }
            candidates.erase("");
            for (std::size_t i = 0; i < values.size() && !candidates.empty(); ++i) {
                if (order[i] != unmatched) continue;
                const std::string key = matchKey(values[i], by, identity_);
                const auto first = candidates.lower_bound(key);
                if (first == candidates.end() || first->first != key) continue;
                order[i] = first->second;
                items_[order[i]].*side = values[i];
                candidates.erase(first);
            }
        };
        for (const MatchBy by :
             {MatchBy::Everything, MatchBy::BothIdentityFields, MatchBy::FirstIdentityField})
            match(&ThreeVersions::base, by);
        // Variables have too few fields for a renamed one to be told from a new one.
        if (!identity_[1].empty()) match(&ThreeVersions::base, MatchBy::OtherFields);
        // What both sides have added.
        for (const MatchBy by :
             {MatchBy::Everything, MatchBy::BothIdentityFields, MatchBy::FirstIdentityField})
            match(&ThreeVersions::ours, by);
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (order[i] != unmatched) continue;
            order[i] = items_.size();
            items_.emplace_back().*side = values[i];
        }
        return order;
    }

    ItemOrder keptByBoth(ItemOrder order) const {
        std::erase_if(order,
                      [&](std::size_t i) { return !items_[i].base || !items_[i].ours || !items_[i].theirs; });
        return order;
    }

    /// An item that only `second` has follows its predecessor there, and whatever `first` added in that
    /// place.
    std::vector<ThreeVersions> interleave(const ItemOrder& first, const ItemOrder& second) const {
        std::list<ThreeVersions> merged;
        std::map<std::size_t, std::list<ThreeVersions>::iterator> placed;
        for (const std::size_t i : first) placed[i] = merged.insert(merged.end(), items_[i]);
        auto next = merged.begin();
        for (const std::size_t i : second) {
            if (placed.contains(i)) {
                next = std::next(placed[i]);
                continue;
            }
            while (!items_[i].base && next != merged.end() && !next->base && !(next->ours && next->theirs))
                ++next;
            merged.insert(next, items_[i]);
        }
        return {merged.begin(), merged.end()};
    }

    static constexpr std::size_t unmatched = ~std::size_t{0};

    const IdentityFields& identity_;
    std::vector<ThreeVersions> items_;  // Those of the base first, in its order.
};

}  // namespace

ListAlignment alignLists(const ThreeVersions& lists, const IdentityFields& identity) {
    return ListAligner(identity).align(lists);
}

}  // namespace loopgraph
