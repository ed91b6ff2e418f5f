#pragma once

#include "editor/tools/geometry/geometry.hpp"

namespace loopgraph::geometry {

/// Where a line may begin or end, and which way it runs there.
struct Port {
    Point point;  ///< On a grid line that runs with the heading.
    Point heading;
    int cost = 0;
};
using Ports = std::vector<Port>;

/// A window of the grid with a cost on each step, and the search for the cheapest line through it (A*).
/// A cost is in units of length: one of 50 is worth a detour of 50.
class RoutingGrid {
public:
    static constexpr int turnCost = 65;

    struct StepCost {
        int horizontal = 0;
        int vertical = 0;
        int turn = 0;
    };
    struct FoundPath {
        Polyline line;
        int cost;
        std::size_t destination;
    };

    /// A window with more than about `maxPoints` leaves grid lines out, except those through `detailed`.
    void reset(const Rect& window, std::span<const Rect> detailed, double maxPoints);
    void addCost(const Rect& area, StepCost cost);
    /// Each destination is a set of ports that lie close together. Only a line that costs less than `limit`
    /// is found.
    std::optional<FoundPath> search(const Ports& starts, std::span<const Ports> destinations,
                                    double limit = infinity);

    /// About how many states all searches have expanded: a measure of time that is the same on every machine.
    std::size_t effort() const { return effort_; }

private:
    /// The grid lines that are kept on one axis. Each stands for those that are nearest to it.
    struct GridAxis {
        void reset(double low, double high, int stride, std::span<const std::pair<double, double>> detailed);
        /// The first and last of all grid lines from `low` to `high`, counted from the origin.
        std::pair<int, int> linesWithin(double low, double high) const;
        std::optional<int> trackAt(double coordinate) const;
        int size() const { return int(lines.size()); }

        double origin = 0;
        std::vector<int> lines;      ///< Of each track.
        std::vector<int> firstLine;  ///< That each track stands for, and one past the end.
        std::vector<int> trackOf;    ///< Each grid line.
    };
    struct GridPoint {
        std::array<int, 2> step{};
        int turn = 0;
        int goal = -1;
    };
    struct Goal {
        const Port* port;
        std::size_t destination;
    };
    /// Where a destination lies, in grid lines, and the least that it costs to end there.
    struct GoalArea {
        int left, top, right, bottom, cost;
    };

    std::optional<int> pointBeside(const Port& port, double side) const;
    void markGoals(std::span<const Ports> destinations);
    int estimate(int x, int y, int heading) const;
    void reach(int x, int y, int heading, int cost, int from);
    void expand(int state);
    Polyline trace(int state, const Ports& starts) const;

    std::size_t effort_ = 0;
    GridAxis columns_;
    GridAxis rows_;
    std::vector<GridPoint> points_;
    std::vector<Goal> goals_;
    std::vector<GoalArea> goalAreas_;
    // A state is a point and the heading with which it was reached.
    std::vector<int> costs_;
    std::vector<int> cameFrom_;  ///< A state, or the complement of a start's index.
    std::vector<std::uint64_t> open_;
};

}  // namespace loopgraph::geometry
