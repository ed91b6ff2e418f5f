#include "core/world/box_tree.hpp"

#include <algorithm>
#include <cmath>

namespace loopgraph {

void BoxTree::add(const Box& box, std::uint32_t number) {
    // What is not a number cannot be sorted, and meets nothing.
    if (!std::isnan(box.right() + box.bottom())) added_.push_back({boundsOf(box), number});
}

void BoxTree::build() {
    if (added_ != built_ || !insertedRoots_.empty()) {
        insertedRoots_.clear();
        built_ = added_;
        nodes_.clear();
        if (!added_.empty()) buildSubtree(added_.begin(), added_.end());
    }
    added_.clear();
}

void BoxTree::insert(const Box& box, std::uint32_t number) {
    add(box, number);
    if (added_.empty()) return;
    // Trees of one size are merged, as digits carry in binary counting. So there are only a few.
    while (!insertedRoots_.empty() && nodes_[insertedRoots_.back()].size < 2 * added_.size()) {
        for (; nodes_.size() > insertedRoots_.back(); nodes_.pop_back()) {
            if (nodes_.back().size == 1) added_.push_back(nodes_.back());
        }
        insertedRoots_.pop_back();
    }
    insertedRoots_.push_back(nodes_.size());
    buildSubtree(added_.begin(), added_.end());
    added_.clear();
}

void BoxTree::buildSubtree(LeafIterator first, LeafIterator last) {
    if (last - first == 1) return nodes_.push_back(*first);
    TreeBounds all = first->bounds;
    Point farthest{all.left, all.top};
    for (auto leaf = first; leaf != last; ++leaf) {
        const TreeBounds& one = leaf->bounds;
        all = {std::min(all.left, one.left), std::min(all.top, one.top), std::max(all.right, one.right),
               std::max(all.bottom, one.bottom)};
        farthest = {std::max(farthest.x, one.left), std::max(farthest.y, one.top)};
    }
    nodes_.push_back({all, 0, static_cast<std::uint32_t>(2 * (last - first) - 1)});

    const auto edge = farthest.x - all.left > farthest.y - all.top ? &TreeBounds::left : &TreeBounds::top;
    const auto middle = first + (last - first) / 2;
    std::nth_element(first, middle, last,
                     [&](const TreeNode& a, const TreeNode& b) { return a.bounds.*edge < b.bounds.*edge; });
    buildSubtree(first, middle);
    buildSubtree(middle, last);
}

}  // namespace loopgraph
