#pragma once

#include "editor/tools/geometry/geometry.hpp"

namespace loopgraph::scene {

/// Where a line may begin or end, and which way it runs there.
struct Gate {
    Point point;  ///< On a grid line that runs with the heading.
    Point heading;
    int cost = 0;
};
using Gates = std::vector<Gate>;

/// A window of the grid, with a price on each step, and the search for the cheapest line through it (A*).
/// A cost is in units of length: one of 50 is worth a detour of 50.
class RoutingGrid {
public:
    static constexpr int turnCost = 65;

    struct Toll {
        int level = 0;    ///< For a step to the left or right.
        int upright = 0;  ///< For a step up or down.
        int turn = 0;
    };
    struct Way {
        Polyline line;
        int cost;
        std::size_t destination;
    };

    void reset(const Rect& window);
    void charge(const Rect& area, Toll toll);
    /// Each destination is a set of gates that lie close together.
    std::optional<Way> search(const Gates& starts, std::span<const Gates> destinations);

    /// How many states all searches have looked at: a measure of time that is the same on every machine.
    std::size_t effort() const { return effort_; }

private:
    struct Spot {
        std::array<int, 2> step{};
        int turn = 0;
        int goal = -1;
    };
    struct Goal {
        const Gate* gate;
        std::size_t destination;
    };
    /// Where a destination lies, in spots, and the least that it costs to end there.
    struct Lure {
        int left, top, right, bottom, cost;
    };

    std::optional<int> spotBeside(const Gate& gate, double side) const;
    Point pointOf(int spot) const;
    void markGoals(std::span<const Gates> destinations);
    int estimate(int x, int y, int heading) const;
    void reach(int x, int y, int heading, int cost, int from);
    void expand(int state);
    Polyline trace(int state, const Gates& starts) const;

    std::size_t effort_ = 0;
    Point origin_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Spot> spots_;
    std::vector<Goal> goals_;
    std::vector<Lure> lures_;
    // A state is a spot and the heading with which it was reached.
    std::vector<int> costs_;
    std::vector<int> cameFrom_;  ///< A state, or the complement of a start's index.
    std::vector<std::uint64_t> open_;
};

}  // namespace loopgraph::scene
