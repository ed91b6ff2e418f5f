#pragma once

#include <cstdint>
#include <vector>

#include "loopgraph/basics.hpp"

namespace loopgraph {

/// Finds the boxes near a box. Unlike a grid, it suits boxes of any size, any distance apart.
class BoxTree {
public:
    /// Name all the boxes, and then build(). That costs little if they are those of the last time.
    void add(const Box& box, std::uint32_t number);
    void build();
    /// Adds a box to what was built. It removes none, so a number may then be found more than once.
    void insert(const Box& box, std::uint32_t number);

    /// Calls `visit(number)` for each box that overlaps or meets that one, in no stated order.
    template <class Visit>
    void forEachNear(const Box& box, Visit&& visit) const {
        const TreeBounds bounds = boundsOf(box);
        for (const TreeNode *node = nodes_.data(), *end = node + nodes_.size(); node < end;) {
            const bool meets = node->bounds.meets(bounds);
            if (meets && node->size == 1) visit(node->number);
            node += meets ? 1 : node->size;
        }
    }

private:
    struct TreeBounds {
        double left, top, right, bottom;
        bool meets(const TreeBounds& other) const {
            return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
        }
        bool operator==(const TreeBounds&) const = default;
    };
    /// Its descendants follow it.
    struct TreeNode {
        TreeBounds bounds;
        std::uint32_t number = 0;
        std::uint32_t size = 1;  // In nodes, with itself.
        bool operator==(const TreeNode&) const = default;
    };
    using LeafIterator = std::vector<TreeNode>::iterator;

    static TreeBounds boundsOf(const Box& box) {
        return {box.x - Box::hair, box.y - Box::hair, box.right() + Box::hair, box.bottom() + Box::hair};
    }
    void buildSubtree(LeafIterator first, LeafIterator last);

    std::vector<TreeNode> added_;
    std::vector<TreeNode> built_;
    /// One tree, and after it those of the inserted boxes, each smaller than the last.
    std::vector<TreeNode> nodes_;
    std::vector<std::size_t> insertedRoots_;
};

}  // namespace loopgraph
