#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/world/tile_grid.hpp"

namespace loopgraph {

class Assets;
class Physics;

/// A world as the run has it: with the passes of an update, and its picture.
class Simulation : public World {
public:
    static constexpr std::size_t mostObjects = 500'000;
    static constexpr std::size_t mostTileMaps = 256;

    /// The size of the screen, in logical pixels.
    Simulation(double screenWidth, double screenHeight);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    Object& spawn(const Box& box) override;
    void remove(Object& object) override;
    Object* find(ObjectId id) override;
    const Object* find(ObjectId id) const override;
    std::size_t count() const override { return order_.size() - removedCount_; }
    void setSolid(Object& object, bool solid = true) override;
    void setBehaviour(Object& object, std::shared_ptr<Behaviour> behaviour, Behaviour::Hooks hooks) override;
    void animate(Object& object, const Animation& animation) override;
    bool hasFinishedAnimation(const Object& object) const override;
    std::vector<ObjectId> objects() const override;
    std::vector<ObjectId> objectsAt(Point point) const override;
    std::vector<ObjectId> objectsIn(const Box& box) const override;
    bool isSolidIn(const Box& box, ObjectId except = ObjectId::None) const override;
    TileGrid& addTileMap(double tileWidth, double tileHeight) override;
    Point screenSize() const override { return screen_; }
    Point toWorld(Point onScreen) const override;
    Point toScreen(Point inWorld) const override;

    std::span<const std::unique_ptr<TileGrid>> tileMaps() const { return tileMaps_; }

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
    std::vector<std::unique_ptr<TileGrid>> tileMaps_;
    std::unique_ptr<Physics> physics_;
};

}  // namespace loopgraph
