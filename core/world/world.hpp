#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/world/object.hpp"
#include "core/world/tile_map.hpp"

namespace loopgraph {

class Physics;

/// Which part of the world is on the screen.
struct WorldCamera {
    double x = 0;  ///< The point of the world at the screen's top left corner.
    double y = 0;
    double zoom = 1;
    ObjectId follow = ObjectId::None;  ///< Kept in the middle, at the end of each update.
    double lag = 0;                    ///< The seconds in which it makes up about two thirds of the way.
    std::optional<Box> bounds;         ///< It shows nothing outside.
    /// Where it was before the step. Nothing makes it jump, without lag, to where it now belongs.
    std::optional<Point> previous;
};

struct WorldLayer {
    /// How much of the camera's movement it shows: less than 1 is far away.
    /// At 0, 0 it is fixed to the screen, and not zoomed.
    Point parallax{1, 1};
    bool visible = true;
};

/// The objects and tiles of one life of a loop.
class World {
public:
    static constexpr std::size_t mostObjects = 500'000;
    static constexpr std::size_t mostTileMaps = 256;

    /// The size of the screen, in logical pixels.
    World(double screenWidth, double screenHeight);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Without one, an overlay shows the loop beneath.
    std::optional<Color> background;
    WorldCamera camera;
    /// Those that are not listed are as WorldLayer{}. Within a layer, tiles are drawn first.
    std::map<int, WorldLayer> layers;

    /// One that is spawned during an update takes part from the next. Throws past the limit.
    Object& spawn(const Box& box = {});
    /// It gets no further call. Removing it again does no harm.
    void remove(Object& object);
    /// Null once it is removed.
    Object* find(ObjectId id);
    const Object* find(ObjectId id) const;
    std::size_t count() const { return order_.size() - removedCount_; }

    /// Moving objects stop at a solid one. One that moves by its velocity pushes and carries them.
    void setSolid(Object& object, bool solid = true);
    void setBehaviour(Object& object, std::shared_ptr<Behaviour> behaviour, Behaviour::Hooks hooks);
    /// Starts it from its first frame, unless it is the one that is playing. It sets `sprite.frame`.
    void animate(Object& object, const Animation& animation);
    /// Whether an animation that does not repeat has shown its last frame to the end.
    bool hasFinishedAnimation(const Object& object) const;

    /// Each gives objects in the order of their spawning.
    std::vector<ObjectId> objects() const;
    std::vector<ObjectId> objectsAt(Point point) const;
    std::vector<ObjectId> objectsIn(const Box& box) const;
    /// Whether the box overlaps a solid object or tile: a way to look for a wall or a ledge ahead.
    bool isSolidIn(const Box& box, ObjectId except = ObjectId::None) const;

    /// It lives as long as the world. Throws past the limit.
    TileMap& addTileMap(double tileWidth, double tileHeight);
    std::span<const std::unique_ptr<TileMap>> tileMaps() const { return tileMaps_; }

    Point screenSize() const { return screen_; }
    /// By where the camera is after the last step.
    Point toWorld(Point onScreen) const;
    Point toScreen(Point inWorld) const;

    // An update is these three. The body's timers and `update` follow the first, its `afterPhysics` the
    // second.
    void beginUpdate();
    void simulate(double dt);
    void endUpdate(double dt);

    /// Adds what is on the screen. `alpha` is how far from the last step but one to the last.
    void draw(DrawList& screen, double alpha) const;

    /// Roughly what it holds, for a debugger.
    std::size_t bytes() const;
    void addTo(Digest& digest, const Assets& assets) const;

private:
    class Painter;
    static constexpr std::size_t blockSize = 32;
    using Block = std::array<Object, blockSize>;

    Object& slot(std::size_t index) const { return (*blocks_[index / blockSize])[index % blockSize]; }
    template <class Test>
    std::vector<ObjectId> select(Test&& test) const;
    void callEach(bool Behaviour::Hooks::*wanted, void (Behaviour::*hook)(Object&, double), double dt);
    void callTouches();
    void showFrame(Object& object) const;
    void moveCamera(double dt);
    void freeRemoved();

    Point screen_;
    double clock_ = 0;
    std::vector<std::unique_ptr<Block>> blocks_;
    std::vector<std::uint32_t> freeSlots_;
    std::vector<Object*> order_;  // By spawning. Removed ones stay until no hook is running.
    std::size_t active_ = 0;      // How many of them take part in this update.
    std::size_t removedCount_ = 0;
    std::uint64_t spawned_ = 0;
    // How many objects need each pass, so that a pass that none needs is left out.
    struct {
        int update = 0, touch = 0, afterPhysics = 0, solid = 0, animated = 0;
    } wanted_;
    std::vector<std::shared_ptr<Behaviour>> retired_;  // One of them may be running.
    std::vector<std::unique_ptr<TileMap>> tileMaps_;
    std::unique_ptr<Physics> physics_;
};

}  // namespace loopgraph
