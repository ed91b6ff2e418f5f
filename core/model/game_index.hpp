#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/model/place.hpp"
#include "core/model/text_index.hpp"

namespace loopgraph {

/// The nesting of groups. In a draft, a `group` that is unknown or closes a cycle is ignored.
class GroupTree {
public:
    explicit GroupTree(const Game& game);

    /// Of several groups with one id, the first.
    std::optional<std::size_t> find(std::string_view id) const;
    std::optional<std::size_t> parent(std::size_t group) const { return nodes_[group].parent; }
    /// 1 for a group that lies in no other.
    std::size_t depth(std::size_t group) const { return nodes_[group].depth; }
    bool liesInItself(std::size_t group) const { return nodes_[group].inCycle; }
    /// Whether `owner` lies in `group`, however deep.
    bool holds(std::size_t group, const Owner& owner) const;
    const TextIndex& ids() const { return ids_; }

private:
    struct GroupNode {
        std::optional<std::size_t> parent;
        std::size_t depth = 0;
        bool inCycle = false;
    };
    void measureDepths();

    TextIndex ids_;
    std::vector<std::size_t> groupOfId_;
    std::vector<GroupNode> nodes_;
};

/// Finds loops by id.
class LoopIndex {
public:
    explicit LoopIndex(const Game& game);

    /// Of several loops with one id, the first.
    std::optional<std::size_t> find(std::string_view id) const;
    const TextIndex& ids() const { return ids_; }

private:
    TextIndex ids_;
    std::vector<std::size_t> loopOfId_;
};

/// Every variable name that the game or any loop declares, with the type of its first declaration.
class VariableIndex {
public:
    explicit VariableIndex(const Game& game);

    std::optional<ValueType> typeOf(std::string_view name) const;
    const TextIndex& names() const { return names_; }

private:
    TextIndex names_;
    std::vector<ValueType> types_;
};

const Action* findAction(const Game& game, std::string_view name);

/// The transitions that apply to a loop, in their order of priority: its own, then those of its groups.
std::vector<Place> transitionsOf(const Game& game, const GroupTree& groups, std::size_t loop);

}  // namespace loopgraph
