#pragma once

#include <array>
#include <compare>
#include <span>
#include <utility>
#include <vector>

#include "core/world/box_tree.hpp"
#include "loopgraph/world.hpp"

namespace loopgraph {

/// The way that an object has gone in a step: straight to where something first stopped it, and straight on.
struct StepPath {
    Point start;
    Point bend;
    double bendTime = 0;  ///< As a share of the step; 0 if there is no bend.
};

/// Finds the pairs of objects that have touched in a step, where one has a `touch` hook.
class TouchFinder {
public:
    struct Touch {
        double time;  ///< When they met, if they have parted again or one is a bullet; else 1.
        /// Indices into the objects, the lesser first.
        std::pair<std::uint32_t, std::uint32_t> objects;
        auto operator<=>(const Touch&) const = default;
    };

    /// The time of what has stopped a bullet, which comes after all that it met on the way.
    static constexpr double last = 2;

    void beginStep() { touches_.clear(); }
    void add(std::uint32_t one, std::uint32_t other, double time);
    /// Adds those that overlap, or have passed through each other. Returns how many pairs it has tried, and
    /// stops soon after that passes the limit.
    std::size_t findOverlaps(std::span<Object* const> objects, std::span<const StepPath> paths,
                             std::size_t limit);

    /// Sorted, so that a shot reaches the nearer of two targets first.
    std::span<const Touch> touches() const { return touches_; }

private:
    /// Listeners with the same filter share a tree, so that a crowd that cannot meet itself is not searched.
    struct ListenerGroup {
        CollisionFilter filter;
        BoxTree tree;
    };

    std::span<const ListenerGroup> groupListeners(std::span<Object* const> objects,
                                                  std::span<const StepPath> paths);
    void addIfPassed(std::span<Object* const> objects, std::span<const StepPath> paths, std::uint32_t one,
                     std::uint32_t other);

    std::array<ListenerGroup, 16> groups_;  // The last takes all further filters.
    std::vector<Touch> touches_;
    std::vector<std::pair<ObjectId, ObjectId>> lastTouches_;  // Sorted.
};

}  // namespace loopgraph
