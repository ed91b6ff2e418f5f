#pragma once

#include <cmath>
#include <random>

#include "core/world/simulation.hpp"

namespace loopgraph::test {

inline constexpr double stepSeconds = 1.0 / 60;

struct TouchLog final : Behaviour {
    void touch(Object& self, Object& other) override { pairs.emplace_back(self.id(), other.id()); }
    std::vector<std::pair<ObjectId, ObjectId>> pairs;
};

struct TestWorld : Simulation {
    TestWorld() : Simulation(640, 360) {}

    void step(int count = 1) {
        for (; count > 0; --count) {
            touches->pairs.clear();
            beginUpdate();
            simulate(stepSeconds);
            endUpdate(stepSeconds);
        }
    }
    Object& solid(const Box& box) {
        Object& object = spawn(box);
        setSolid(object);
        return object;
    }
    Object& faller(const Box& box) {
        Object& object = spawn(box);
        object.ay = 900;
        return object;
    }
    /// Of 10 by 10: `#` is solid, and `-` one-way.
    TileMap& tiles(const std::vector<std::string_view>& rows) {
        TileMap& map = addTileMap(10, 10);
        map.define('#', {.solid = true});
        map.define('-', {.solid = true, .oneWay = true});
        for (std::size_t row = 0; row < rows.size(); ++row) map.setRow({0, static_cast<int>(row)}, rows[row]);
        return map;
    }
    void logTouches(Object& object) { setBehaviour(object, touches, {.touch = true}); }

    std::shared_ptr<TouchLog> touches = std::make_shared<TouchLog>();
};

class RandomScene {
public:
    explicit RandomScene(unsigned seed) : bits_(seed) {}
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_()) / 0x1p32;
    }
    Box box(double longestSide) {
        return {between(0, 400), between(0, 400), between(0.5, longestSide), between(0.5, longestSide)};
    }
    /// From a crawl to many screens a step.
    void launch(Object& object) {
        const double speed = std::pow(10, between(1, 5.5));
        object.vx = between(-speed, speed);
        object.vy = between(-speed, speed);
    }

private:
    std::mt19937 bits_;
};

inline bool isNear(double a, double b) {
    return std::abs(a - b) < 1e-5;
}

}  // namespace loopgraph::test
