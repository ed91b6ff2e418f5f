#include "core/model/game_index.hpp"

#include <algorithm>

namespace loopgraph {
namespace {

template <class T>
void indexIds(const SharedList<T>& owners, TextIndex& ids, std::vector<std::size_t>& ownerOfId) {
    ids.reserve(owners.size());
    for (std::size_t i = 0; i < owners.size(); ++i) {
        if (ids.add(owners[i].id) == ownerOfId.size()) ownerOfId.push_back(i);
    }
}

template <class T>
std::optional<T> lookUp(const TextIndex& index, const std::vector<T>& entries, std::string_view text) {
    if (text.empty()) return std::nullopt;
    const auto number = index.find(text);
    return number ? std::optional(entries[*number]) : std::nullopt;
}

}  // namespace

GroupTree::GroupTree(const Game& game) {
    indexIds(game.groups, ids_, groupOfId_);
    for (const Group& group : game.groups) nodes_.push_back({.parent = find(group.group)});
    measureDepths();
}

void GroupTree::measureDepths() {
    constexpr std::size_t onThePath = ~std::size_t{0};
    std::vector<std::size_t> path;
    for (std::size_t first = 0; first < nodes_.size(); ++first) {
        std::optional<std::size_t> next = first;
        for (; next && nodes_[*next].depth == 0; next = nodes_[*next].parent) {
            nodes_[*next].depth = onThePath;
            path.push_back(*next);
        }
        if (next && nodes_[*next].depth == onThePath) {
            for (auto member = std::ranges::find(path, *next); member != path.end(); ++member) {
                nodes_[*member] = {.inCycle = true};
            }
        }
        for (; !path.empty(); path.pop_back()) {
            GroupNode& node = nodes_[path.back()];
            node.depth = node.parent ? nodes_[*node.parent].depth + 1 : 1;
        }
    }
}

std::optional<std::size_t> GroupTree::find(std::string_view id) const {
    return lookUp(ids_, groupOfId_, id);
}

bool GroupTree::holds(std::size_t group, const Owner& owner) const {
    for (auto around = find(owner.group); around; around = parent(*around)) {
        if (*around == group) return true;
    }
    return false;
}

LoopIndex::LoopIndex(const Game& game) {
    indexIds(game.loops, ids_, loopOfId_);
}

std::optional<std::size_t> LoopIndex::find(std::string_view id) const {
    return lookUp(ids_, loopOfId_, id);
}

VariableIndex::VariableIndex(const Game& game) {
    const auto add = [&](const std::vector<Variable>& variables) {
        for (const Variable& variable : variables) {
            if (names_.add(variable.name) == types_.size())
                types_.push_back(loopgraph::typeOf(variable.initial));
        }
    };
    add(game.variables);
    for (const Loop& loop : game.loops) add(loop.variables);
}

std::optional<ValueType> VariableIndex::typeOf(std::string_view name) const {
    return lookUp(names_, types_, name);
}

const Action* findAction(const Game& game, std::string_view name) {
    const auto found = std::ranges::lower_bound(game.actions, name, std::less<>{}, &Action::name);
    return found != game.actions.end() && found->name == name ? &*found : nullptr;
}

std::vector<Place> transitionsOf(const Game& game, const GroupTree& groups, std::size_t loop) {
    std::vector<Place> places;
    const auto addThoseOf = [&](const Place& owner) {
        for (std::size_t i = 0; i < ownerAt(game, owner).transitions.size(); ++i) {
            places.push_back(owner.transitionAt(i));
        }
    };
    addThoseOf(Place::loop(loop));
    for (auto group = groups.find(game.loops[loop].group); group; group = groups.parent(*group)) {
        addThoseOf(Place::group(*group));
    }
    return places;
}

}  // namespace loopgraph
