#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/world/draw_list.hpp"

namespace loopgraph {

/// Names an object for good: unlike an address, it is never used again. Later objects have greater ids.
enum class ObjectId : std::uint64_t { None };

struct Object;

/// The code of objects. One may serve any number of them.
class Behaviour {
public:
    /// Which of the hooks an object wants. The others are not called for it.
    struct Hooks {
        bool update = false;
        bool touch = false;
        bool afterPhysics = false;
    };

    virtual ~Behaviour() = default;
    virtual void update(Object& /*self*/, double /*dt*/) {}
    /// In each step in which the two overlap, or one blocks the other.
    virtual void touch(Object& /*self*/, Object& /*other*/) {}
    virtual void afterPhysics(Object& /*self*/, double /*dt*/) {}
};

struct Sides {
    bool left = false;
    bool right = false;
    bool up = false;
    bool down = false;
    bool operator==(const Sides&) const = default;
};

/// A run of a sprite sheet's frames.
struct Animation {
    std::uint32_t first = 0;
    std::uint32_t count = 0;  ///< 0 is no animation.
    double fps = 10;
    bool repeats = true;  ///< If not, the last frame stays.
    bool operator==(const Animation&) const = default;
};

/// A box in a world. It stays at its address until the end of the step in which it is removed.
struct alignas(64) Object {
    // These eight are all that a plain step touches, and fill one cache line.
    double x = 0;  ///< The top left corner.
    double y = 0;
    double vx = 0;  ///< Pixels a second.
    double vy = 0;
    double ax = 0;
    double ay = 0;
    Point previous;  ///< Where it was before the step. It is drawn between there and here.

    double w = 0;
    double h = 0;

    bool ghost = false;   ///< Nothing stops, pushes or carries it. It still touches, and can be solid.
    bool oneWay = false;  ///< If solid, it stops only what comes from above.
    /// Where the last physics stopped it. With gravity, `down` says that it stands on something.
    Sides blocked;
    ObjectId ground = ObjectId::None;  ///< The solid object that it stands on, and is carried by.

    bool visible = true;
    bool round = false;   ///< Without an image, it is an ellipse rather than a rectangle.
    Color color = white;  ///< With an image, its tint.
    int layer = 0;        ///< Higher ones are drawn later.
    double angle = 0;     ///< Of the picture alone: radians, clockwise.
    Sprite sprite;
    /// Where the picture goes, from the object's corner. By default it fills the object.
    std::optional<Box> picture;

    std::string tag;
    std::int64_t user = 0;  ///< The body's own.

    ObjectId id() const { return id_; }
    bool isRemoved() const { return removed_; }
    /// World has the setters of these.
    bool isSolid() const { return solid_; }
    Behaviour::Hooks hooks() const { return hooks_; }
    const Animation& animation() const { return animation_; }

    Box box() const { return {x, y, w, h}; }

    /// Moves it without its being drawn on the way.
    void teleport(Point to) {
        x = to.x;
        y = to.y;
        previous = to;
    }

private:
    friend class World;

    ObjectId id_ = ObjectId::None;
    bool removed_ = false;
    bool solid_ = false;
    Behaviour::Hooks hooks_;
    std::shared_ptr<Behaviour> behaviour_;
    Animation animation_;
    double animationStart_ = 0;
};

}  // namespace loopgraph
