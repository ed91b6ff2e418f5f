#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/world/box_tree.hpp"
#include "core/world/collision.hpp"
#include "core/world/tile_grid.hpp"
#include "core/world/touch_finder.hpp"

namespace loopgraph {

/// Moves objects, stops them at what is solid, and says which have touched. It calls no hook.
///
/// Solid objects move first, in the order of their spawning, each with the solid ones that ride on it. The
/// others then find them in their new places. An object goes along its straight line until it meets
/// something, and slides along that for the rest of the step.
class Physics {
public:
    struct Contents {
        std::span<Object* const> objects;
        std::span<const std::unique_ptr<TileGrid>> tileMaps;
        bool hasSolids;
        bool hasTouchHooks;
        bool hasTileHooks;
    };
    struct TileTouch {
        std::uint32_t index;  ///< Of the object.
        TileHit hit;
        double time;          ///< When it met a sensor, as a share of the step. What stopped it comes after.
        double sharedLength;  ///< Of the object's side and the tile's.
    };

    /// Throws std::length_error if too many things lie on each other.
    void step(const Contents& contents, double dt);
    std::span<const TouchFinder::Touch> touches() const { return touchFinder_.touches(); }
    /// By object, and then in the order in which it met them.
    std::span<const TileTouch> tileTouches() const { return tileTouches_; }

private:
    /// An object on the move, and the solid that moves it, if it is not going by itself.
    struct MovingObject {
        static constexpr std::uint32_t byItself = ~0U;
        std::uint32_t index;
        std::uint32_t movedBy = byItself;
    };
    struct SolidRider {
        std::uint32_t index;
        Box start;
        Point movedBy;
    };
    struct SolidState {
        Point start;                      ///< Where the last physics left it.
        Point placedBy;                   ///< How far a body has moved it since, by writing its position.
        Box indexed;                      ///< Where the trees will find it.
        std::uint64_t lastStackMove = 0;  ///< One that rests on two others must be carried only once.
    };

    Object& object(std::uint32_t index) const { return *contents_.objects[index]; }
    SolidBox solidBox(std::uint32_t index) const {
        return {object(index).box(), object(index).oneWay, index};
    }
    /// How far a solid object has come since the last physics.
    Point shiftOf(std::uint32_t index) const {
        return difference({object(index).x, object(index).y}, solids_[index].start);
    }

    // physics.cpp: the order of a step, and carrying and pushing.
    void moveAll(double dt);
    void indexSolids(double dt);
    void move(std::uint32_t index, double dt);
    void followSolids(std::uint32_t index, ObjectId ground);
    void followTileMaps(std::uint32_t index);
    /// At first the trees know only where its own velocity may take a solid.
    void reindex(std::uint32_t index);
    /// For a solid that has just moved. True if a rider is stuck above it, and it has had to fall back.
    bool moveRiders(std::uint32_t carrier, Point by, bool canFallBack, int depth = 0);
    void carry(std::uint32_t index, std::uint32_t carrier, Point by, bool isGround);
    void push(std::uint32_t index, const Box& start, const SolidBox& solid, Point by, bool wasPlaced);

    // physics_sliding.cpp: one object's way through what is solid.
    /// Gives the sides at which it was stopped.
    Sides slide(MovingObject mover, Point by);
    bool isStuckInTile(std::uint32_t bullet, Point by, Sides& stopped);
    bool keepFromSinking(MovingObject mover, Point& by, Sides& stopped);
    Collision faceToLeaveBy(MovingObject mover, const SolidBox& solid);
    bool turnIntoOpening(MovingObject mover, const Collision& wall, Point& by);
    /// Also lists what the box overlaps already, in `overlapped_`.
    Collision firstCollision(MovingObject mover, const Box& box, Point by);
    bool canBlock(std::uint32_t solid, MovingObject mover, Point by) const;
    template <class Visit>
    void forEachSolidNear(CollisionFilter filter, const Box& box, const Visit& visit);
    void noteBlock(std::uint32_t index, const Collision& hit);

    // physics_tiles.cpp: the tiles that objects with that hook have met.
    void noteBlockingTiles(std::uint32_t index, const Collision& hit);
    void notePassedTiles(std::uint32_t index, TileGrid& map);
    void finishTileTouches();

    /// Nothing can interrupt a step, so one that would take too long is refused.
    void countContacts(std::size_t count = 1) {
        if ((contacts_ += count) > maxContacts) refuseCrowd();
    }
    [[noreturn]] static void refuseCrowd();

    static constexpr std::size_t maxContacts = 50'000'000;

    Contents contents_{};
    BoxTree stillSolids_;
    BoxTree movingSolids_;  // By all that they may cover in this step.
    TouchFinder touchFinder_;
    std::vector<StepPath> paths_;  // By index, if there are hooks that need them.
    std::vector<TileTouch> tileTouches_;
    std::vector<SolidState> solids_;    // By index, and meaningless for other objects.
    std::vector<std::uint32_t> moved_;  // The solids that have moved, in order.
    // Members, so that a warm step allocates nothing.
    std::vector<SolidRider> riders_;  // Of each solid in a stack, from the bottom up.
    std::vector<std::uint32_t> pushers_;
    std::vector<SolidBox> overlapped_;
    std::size_t contacts_ = 0;
    std::uint64_t stackMoves_ = 0;
    bool hasSolidRiders_ = false;
    bool hasMovedTileMaps_ = false;
    bool hadObstacles_ = false;
};

/// Whether a solid object can be carried and pushed by others. Without gravity it is a wall or a platform.
inline bool canRide(const Object& solid) {
    return solid.ay > 0 && !solid.ghost;
}

}  // namespace loopgraph
