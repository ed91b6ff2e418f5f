#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/world/physics.hpp"

namespace loopgraph {

class Assets;

/// Implements World: it stores the objects, runs the phases of an update, and draws them.
class Simulation : public World {
public:
    static constexpr std::size_t maxObjects = 500'000;
    static constexpr std::size_t maxTileMaps = 256;

    /// The size of the screen, in logical pixels.
    Simulation(double screenWidth, double screenHeight) : screen_{screenWidth, screenHeight} {}
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    Object& spawn(const Box& box) override;
    void remove(Object& object) override;
    Object* find(ObjectId id) override;
    const Object* find(ObjectId id) const override;
    std::size_t count() const override { return objects_.size() - removedCount_; }
    void setSolid(Object& object, bool solid = true) override;
    using World::setBehaviour;
    void setBehaviour(Object& object, std::shared_ptr<Behaviour> behaviour, Behaviour::Hooks hooks) override;
    void animate(Object& object, const Animation& animation) override;
    void restartAnimation(Object& object) override;
    bool hasFinishedAnimation(const Object& object) const override;
    std::vector<ObjectId> objects() const override;
    std::vector<ObjectId> objectsAt(Point point) const override;
    std::vector<ObjectId> objectsIn(const Box& box) const override;
    bool isSolidIn(const Box& box, ObjectId except = ObjectId::None) const override;
    std::optional<RayHit> raycast(Point from, Point to, const RayFilter& filter = {}) const override;
    void indexObjects() override { isIndexAllowed_ = true; }
    void noteMove(Object& object) override {
        if (isIndexBuilt() && !std::exchange(object.awaitsIndexing_, true))
            unindexed_.push_back(slotOf(object.id_));
    }
    TileGrid& addTileMap(double tileWidth, double tileHeight) override;
    Point screenSize() const override { return screen_; }
    Point toWorld(Point pixel) const override;
    Point toScreen(Point inWorld) const override;
    Box onScreen(const Object& object) const override;
    Point onScreen(Point inWorld) const override;
    WorldView view(std::optional<int> layer = {}) const override;
    std::vector<ObjectId> objectsUnder(Point pixel) const override;

    std::span<const std::unique_ptr<TileGrid>> tileMaps() const { return tileMaps_; }
    TileAnimator tileAnimator;

    // The phases of an update. Timers and `update` run after the first, `afterPhysics` after the second.
    void beginUpdate();
    void simulate(double dt);
    void endUpdate(double dt);

    /// Adds what is on the screen. `alpha` is how far from the last step but one to the last.
    /// `drawOver` is the body's drawing, during which onScreen() answers for that moment.
    void draw(DrawList& screen, double alpha, const std::function<void()>& drawOver = {});

    /// Roughly what it holds, for a debugger.
    std::size_t bytes() const { return blocks_.size() * sizeof(Block) + tileBytes(); }
    std::size_t tileBytes() const;
    void addTo(Digest& digest, const Assets& assets) const;

private:
    class LayerView;
    /// An id is the number of the spawning, and under it the slot.
    static constexpr unsigned slotBits = 20;
    static_assert(maxObjects < 1U << slotBits);
    /// Building the index costs about as much as looking at every object so many times.
    static constexpr int scansBeforeIndexing = 32;
    static constexpr std::size_t blockSize = 32;
    using Block = std::array<Object, blockSize>;

    Object& slot(std::size_t index) const { return (*blocks_[index / blockSize])[index % blockSize]; }
    static std::uint32_t slotOf(ObjectId id) {
        return static_cast<std::uint32_t>(static_cast<std::uint64_t>(id) % (1U << slotBits));
    }
    bool isIndexBuilt() const { return scans_ > scansBeforeIndexing; }
    bool updateIndex() const;
    template <class Test>
    std::vector<ObjectId> select(const Box& near, const Test& test) const;
    void callEach(bool Behaviour::Hooks::*wanted, void (Behaviour::*hook)(Object&, double), double dt);
    void callTouches();
    void showFrame(Object& object) const;
    void moveCamera(double dt);
    void freeRemoved();

    Point screen_;
    double clock_ = 0;
    std::vector<std::unique_ptr<Block>> blocks_;
    std::vector<std::uint32_t> freeSlots_;
    std::vector<Object*> objects_;  // By spawning. Removed ones stay until no hook is running.
    std::size_t activeCount_ = 0;   // How many of them take part in this update.
    std::size_t removedCount_ = 0;
    std::uint64_t spawnCount_ = 0;
    // How many objects need each pass, so that a pass that none needs is left out.
    struct {
        int update = 0, touch = 0, touchTile = 0, afterPhysics = 0, solid = 0, animated = 0;
    } counts_;
    std::vector<std::shared_ptr<Behaviour>> replacedBehaviours_;  // One of them may be running.
    std::vector<std::unique_ptr<TileGrid>> tileMaps_;
    Physics physics_;
    double alpha_ = 1;
    double lastZoom_ = 1;

    // The queries' index holds slots. It is built anew after physics, once enough queries have come.
    bool isIndexAllowed_ = false;
    mutable int scans_ = 0;
    mutable BoxTree index_;
    mutable std::size_t insertions_ = 0;
    mutable std::vector<std::uint32_t> unindexed_;
};

}  // namespace loopgraph
