#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "loopgraph/drawing.hpp"

namespace loopgraph {

/// Identifies an object. Unlike an address, it is never used again. Later objects have greater ids.
enum class ObjectId : std::uint64_t { None };

struct Object;
struct TileHit;

/// The code of objects. One may serve any number of them.
class Behaviour {
public:
    /// For giving an object only some of the hooks. The others are not called for it.
    struct Hooks {
        bool update = false;
        bool touch = false;
        bool afterPhysics = false;
        bool touchTile = false;
    };

    virtual ~Behaviour() = default;
    virtual void update(Object& /*self*/, double /*dt*/) {}
    /// In each step in which the two overlap, pass through each other, or one blocks the other.
    virtual void touch(Object& /*self*/, Object& /*other*/) {}
    virtual void afterPhysics(Object& /*self*/, double /*dt*/) {}
    /// After touch(), for each tile that has stopped it and each sensor tile that it overlaps or has passed.
    virtual void touchTile(Object& /*self*/, const TileHit& /*hit*/) {}
};

namespace detail {

// A hook that is overridden has another type, or is private.
template <class Yours>
concept InheritsUpdate = std::same_as<decltype(&Yours::update), decltype(&Behaviour::update)>;
template <class Yours>
concept InheritsTouch = std::same_as<decltype(&Yours::touch), decltype(&Behaviour::touch)>;
template <class Yours>
concept InheritsAfterPhysics =
    std::same_as<decltype(&Yours::afterPhysics), decltype(&Behaviour::afterPhysics)>;
template <class Yours>
concept InheritsTouchTile = std::same_as<decltype(&Yours::touchTile), decltype(&Behaviour::touchTile)>;

}  // namespace detail

/// Each bit is a collision layer. Two things stop, push or touch each other only if each is on a layer that
/// is in the other's mask.
struct CollisionFilter {
    static constexpr std::uint32_t all = ~0U;

    std::uint32_t layers = 1;
    std::uint32_t mask = all;

    bool meets(CollisionFilter other) const {
        return (layers & other.mask) != 0 && (mask & other.layers) != 0;
    }
    bool meetsNothing() const { return layers == 0 || mask == 0; }
    bool operator==(const CollisionFilter&) const = default;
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
// The first eight numbers are all that a plain step touches, and fill one cache line.
struct alignas(64) Object {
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
    /// For a game seen from above: it turns into gaps that it just fits, and nothing is its ground.
    bool topDown = false;
    bool bullet = false;  ///< It stops dead at the first solid thing, instead of sliding along it.
    /// Where the last physics stopped it. With gravity, `down` says that it stands on something.
    Sides blocked;
    ObjectId ground = ObjectId::None;  ///< The solid object that it stands on, and is carried by.
    CollisionFilter collision;

    bool visible = true;
    bool round = false;   ///< Without an image, it is an ellipse rather than a rectangle.
    Color color = white;  ///< With an image, its tint.
    Blend blend = Blend::Normal;
    int layer = 0;     ///< Higher ones are drawn later.
    double angle = 0;  ///< Of the picture alone: radians, clockwise.
    double opacity = 1;
    Point pivot = centerPivot;  ///< What the picture is turned and mirrored about, in shares of its size.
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

    /// Moves it without its being drawn on the way. Unlike a write to x or y, it leaves its riders behind.
    void teleport(Point to) {
        x = to.x;
        y = to.y;
        previous = to;
        settled_.reset();
    }

private:
    friend class Physics;
    friend class Simulation;
    /// As physics last left it.
    struct Settled {
        Point corner;
        double h;
    };
    void settle() { settled_ = {{x, y}, h}; }

    ObjectId id_ = ObjectId::None;
    bool removed_ = false;
    bool solid_ = false;
    bool awaitsIndexing_ = false;
    Behaviour::Hooks hooks_;
    std::optional<Settled> settled_;
    std::shared_ptr<Behaviour> behaviour_;
    Animation animation_;
    double animationStart_ = 0;
};

/// What one character of a tile map stands for.
struct TileKind {
    bool solid = false;
    bool oneWay = false;  ///< If solid, it stops only what comes from above.
    /// With an image, its tint. With neither, the tile is not drawn.
    std::optional<Color> color{};
    Sprite sprite{};
    bool sensor = false;  ///< It stops nothing, but touchTile() reports it.
};

struct Cell {
    int column = 0;
    int row = 0;
    bool operator==(const Cell&) const = default;
};

/// A tile of a map that was made in Tiled.
struct Tile {
    std::uint32_t id = 0;  ///< Counted through all the map's tile sets. 0 is no tile.
    bool flipX = false;
    bool flipY = false;
    bool flipDiagonal = false;  ///< Swaps the axes, before the other two. With `flipX` it is a quarter turn.
    bool operator==(const Tile&) const = default;
};

/// A grid without edges: cells count from 0 and go on below it, and only the parts that hold something take
/// memory. A tile is a printable ASCII character or, in a layer of a Tiled map, a Tile.
class TileMap {
public:
    static constexpr char empty = ' ';

    Point origin;  ///< The top left corner of cell 0, 0.
    int layer = 0;
    bool visible = true;
    std::uint32_t collisionLayers = 1;  ///< Its tiles meet what has one of these in its mask.
    Color tint = white;                 ///< All that it draws is multiplied by it.

    /// A character that is not defined is kept all the same, and neither drawn nor solid.
    virtual void define(char tile, const TileKind& kind) = 0;
    virtual const TileKind& kindOf(char tile) const = 0;

    virtual char get(Cell cell) const = 0;
    /// These throw for a character that is no tile, a cell that is too far, or past 256 MiB of tiles.
    virtual void set(Cell cell, char tile) = 0;
    /// From that cell to the right.
    virtual void setRow(Cell first, std::string_view tiles) = 0;
    virtual void clear() = 0;
    /// Where that tile is, row by row: a way to mark where things start.
    virtual std::vector<Cell> find(char tile) const = 0;

    /// The same for Tiled's tiles. setTile() throws for an id that the map's tile sets lack.
    virtual Tile tileAt(Cell cell) const = 0;
    virtual void setTile(Cell cell, Tile tile) = 0;
    virtual std::vector<Cell> findTile(std::uint32_t id) const = 0;

    virtual Cell cellAt(Point point) const = 0;
    virtual Box boxOf(Cell cell) const = 0;

protected:
    ~TileMap() = default;
};

struct TileHit {
    TileMap* map = nullptr;
    Cell cell{};
    Point normal{};  ///< Points out of the face that was hit. It is 0, 0 if the tile has stopped nothing.
};

/// What a ray can hit: solid tiles and objects, on the layers of its mask.
struct RayFilter {
    std::uint32_t mask = CollisionFilter::all;
    ObjectId except = ObjectId::None;
    bool solidOnly = false;  ///< Whether it passes through objects that are not solid.
};

/// An object, or else a tile of a map.
struct RayHit {
    Point point{};
    Point normal{};  ///< Points out of the face that was hit. It is 0, 0 if the ray starts inside.
    double distance = 0;
    ObjectId object = ObjectId::None;
    TileMap* map = nullptr;
    Cell cell{};
};

/// The objects and tiles of one running loop. It moves and draws them by itself.
class World {
public:
    /// Which part of the world is on the screen.
    struct Camera {
        double x = 0;  ///< The point of the world at the screen's top left corner.
        double y = 0;
        double zoom = 1;
        ObjectId follow = ObjectId::None;  ///< Kept in the middle, at the end of each update.
        double lag = 0;                    ///< The seconds in which it makes up about two thirds of the way.
        std::optional<Box> bounds{};       ///< It shows nothing outside.
        /// Where it was before the step. Reset it, and the camera jumps to where it now belongs, without lag.
        std::optional<Point> previous{};
        Point offset{};  ///< Moves the view after following and bounds have placed it: for shaking.
    };

    struct Layer {
        /// How much of the camera's movement it shows: less than 1 is far away.
        /// At 0, 0 it is fixed to the screen, and not zoomed.
        Point parallax{1, 1};
        bool visible = true;
        /// As in Tiled: the layer lies in its place when this point is in the middle of the screen.
        /// Without one, it does when the camera is at 0, 0.
        std::optional<Point> parallaxOrigin{};
    };

    /// Without one, an overlay shows the loop beneath.
    std::optional<Color> background;
    Camera camera;
    /// Those that are not listed are as Layer{}. Within a layer, tiles are drawn first.
    std::map<int, Layer> layers;

    /// One that is spawned during an update takes part from the next. Throws past 500,000.
    virtual Object& spawn(const Box& box) = 0;
    /// It gets no further call. Removing it again does no harm.
    virtual void remove(Object& object) = 0;
    /// Null once it is removed.
    virtual Object* find(ObjectId id) = 0;
    virtual const Object* find(ObjectId id) const = 0;
    virtual std::size_t count() const = 0;

    /// Moving objects stop at a solid one. If it moves, it pushes and carries them.
    virtual void setSolid(Object& object, bool solid = true) = 0;
    /// The object gets each hook that the behaviour overrides.
    template <std::derived_from<Behaviour> Yours>
    void setBehaviour(Object& object, const std::shared_ptr<Yours>& behaviour) {
        // Of a subclass that is not known here, any hook may be overridden.
        const Behaviour* given = behaviour.get();
        const bool isSubclass = given && typeid(*given) != typeid(Yours);
        setBehaviour(object, behaviour,
                     {.update = isSubclass || !detail::InheritsUpdate<Yours>,
                      .touch = isSubclass || !detail::InheritsTouch<Yours>,
                      .afterPhysics = isSubclass || !detail::InheritsAfterPhysics<Yours>,
                      .touchTile = isSubclass || !detail::InheritsTouchTile<Yours>});
    }
    /// It gets only those hooks.
    virtual void setBehaviour(Object& object, std::shared_ptr<Behaviour> behaviour,
                              Behaviour::Hooks hooks) = 0;
    /// Starts it from its first frame, unless it is the one that is playing. It sets `sprite.frame`.
    virtual void animate(Object& object, const Animation& animation) = 0;
    /// Plays its animation again, from the first frame.
    virtual void restartAnimation(Object& object) = 0;
    /// Whether an animation that does not repeat has shown its last frame to the end.
    virtual bool hasFinishedAnimation(const Object& object) const = 0;

    /// Each gives objects in the order of their spawning.
    virtual std::vector<ObjectId> objects() const = 0;
    virtual std::vector<ObjectId> objectsAt(Point point) const = 0;
    virtual std::vector<ObjectId> objectsIn(const Box& box) const = 0;
    /// Whether the box overlaps a solid object or tile: a way to look for a wall or a ledge ahead.
    /// What `except` does not meet does not count.
    virtual bool isSolidIn(const Box& box, ObjectId except = ObjectId::None) const = 0;
    /// The first thing on the line. A one-way solid is hit only from above; what meets nothing, never.
    virtual std::optional<RayHit> raycast(Point from, Point to, const RayFilter& filter = {}) const = 0;

    /// The last four must look at every object, as any may have been written to. Call this once, and then
    /// noteMove() after each write to an object's x, y, w or h, and they use an index instead.
    virtual void indexObjects() = 0;
    /// Not needed for what physics moves, nor between an object's spawning and the next query.
    virtual void noteMove(Object& object) = 0;

    /// It lives as long as the world. Throws past 256, or unless the size is from 1 to 65536.
    virtual TileMap& addTileMap(double tileWidth, double tileHeight) = 0;

    virtual Point screenSize() const = 0;
    /// By where the camera is after the last step.
    virtual Point toWorld(Point pixel) const = 0;
    virtual Point toScreen(Point inWorld) const = 0;
    /// Where the frame that is being drawn shows an object or a point, which is between the last two steps.
    /// Outside draw(), it is as after the last step.
    virtual Box onScreen(const Object& object) const = 0;
    virtual Point onScreen(Point inWorld) const = 0;
    /// How that frame shows a layer, with its parallax; or, without one, the world.
    virtual WorldView view(std::optional<int> layer = {}) const = 0;
    /// The visible objects whose pictures cover that point of the screen, on any layer, the topmost first.
    virtual std::vector<ObjectId> objectsUnder(Point pixel) const = 0;

protected:
    ~World() = default;
};

}  // namespace loopgraph
