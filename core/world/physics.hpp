#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/world/box_tree.hpp"
#include "core/world/tile_grid.hpp"

namespace loopgraph {

/// All that the box covers on its way.
inline Box swept(const Box& box, Point by) {
    return {box.x + std::min(by.x, 0.0), box.y + std::min(by.y, 0.0), box.w + std::max(by.x, -by.x),
            box.h + std::max(by.y, -by.y)};
}

/// Moves objects, stops them at what is solid, and says which have touched. It calls no hook.
///
/// Solid objects move first, in the order of their spawning, and the others then find them in their new
/// places. An object goes along its straight line until it meets something, and slides along that for the
/// rest of the step. What it overlaps already does not stop it, so that it can get out.
class Physics {
public:
    /// Indices into the objects, the lesser first.
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    struct Scene {
        std::span<Object* const> objects;
        std::span<const std::unique_ptr<TileGrid>> tileMaps;
        bool hasSolids;
        bool hasTouchHooks;
    };

    /// Throws std::length_error if too many things lie on each other.
    void step(const Scene& scene, double dt);

    /// The pairs that overlap or have blocked each other, where one has a `touch` hook. Sorted.
    std::span<const Pair> touches() const { return touches_; }

private:
    struct Hit;
    /// A solid object that has moved in this step.
    struct Shift {
        std::uint32_t index;
        ObjectId id;
        Point by;
    };

    Object& object(std::uint32_t index) const { return *scene_.objects[index]; }
    void indexSolids(double dt);
    void moveAll(bool solid, double dt);
    void move(std::uint32_t index, double dt);
    void carry(std::uint32_t index, ObjectId ground);
    void push(std::uint32_t index, Point from);
    /// Gives the sides at which it was stopped.
    Sides slide(std::uint32_t index, Point by, std::uint32_t ignored);
    Hit firstHit(std::uint32_t index, Point by, std::uint32_t ignored);
    void noteBlock(std::uint32_t index, const Hit& hit);
    void findOverlaps();
    /// Nothing can interrupt a step, so one that would take too long is refused.
    void countContact();

    Scene scene_{};
    BoxTree stillSolids_;
    BoxTree movingSolids_;  // By all that they may cover in this step.
    BoxTree touchers_;
    std::vector<Shift> shifts_;
    std::vector<std::uint32_t> pushers_;
    std::vector<Pair> touches_;
    std::size_t contacts_ = 0;
    bool hadObstacles_ = false;
};

}  // namespace loopgraph
