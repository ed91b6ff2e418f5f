#include "editor/tools/geometry/routing_grid.hpp"

namespace loopgraph::scene {
namespace {

constexpr int stepCost = int(gridStep);
constexpr int unreached = std::numeric_limits<int>::max();
// Headings go clockwise from the right, so that the odd ones are upright and `^ 2` turns back.
constexpr std::array<int, 4> stepX{1, 0, -1, 0};
constexpr std::array<int, 4> stepY{0, 1, 0, -1};

int headingIndex(Point heading) {
    return heading.x > 0 ? 0 : heading.y > 0 ? 1 : heading.x < 0 ? 2 : 3;
}

// An entry of the open list sorts by its total, then by how little is left, and carries its state.
constexpr unsigned stateBits = 24;
constexpr unsigned leftBits = 14;

std::uint64_t entryOf(int cost, int left, int state) {
    const auto tie = std::min<std::uint64_t>(left, (1U << leftBits) - 1);
    return (std::uint64_t(cost + left) << leftBits | tie) << stateBits | std::uint64_t(state);
}

}  // namespace

void RoutingGrid::reset(const Rect& window) {
    origin_ = snapped(window.corner());
    columns_ = int(window.width() / gridStep) + 1;
    rows_ = int(window.height() / gridStep) + 1;
    spots_.assign(std::size_t(columns_) * rows_, {});
    goals_.clear();
}

void RoutingGrid::charge(const Rect& area, Toll toll) {
    const auto first = [](double at, int count) {
        return int(std::clamp<double>(std::ceil(at / gridStep), 0, count));
    };
    const auto end = [](double at, int count) {
        return int(std::clamp<double>(std::floor(at / gridStep) + 1, 0, count));
    };
    const int left = first(area.left - origin_.x, columns_);
    const int right = end(area.right - origin_.x, columns_);
    const int bottom = end(area.bottom - origin_.y, rows_);
    for (int y = first(area.top - origin_.y, rows_); y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            Spot& spot = spots_[y * columns_ + x];
            spot.step[0] += toll.level;
            spot.step[1] += toll.upright;
            spot.turn += toll.turn;
        }
    }
}

/// The first spot that is well after a gate (side 1) or before it (side -1).
std::optional<int> RoutingGrid::spotBeside(const Gate& gate, double side) const {
    const Point at = (snapped(gate.point + gate.heading * (side * 12)) - origin_) * (1 / gridStep);
    const double x = std::round(at.x);
    const double y = std::round(at.y);
    if (x < 0 || y < 0 || x >= columns_ || y >= rows_) return std::nullopt;
    return int(y) * columns_ + int(x);
}

Point RoutingGrid::pointOf(int spot) const {
    const int row = spot / columns_;
    return origin_ + Point{double(spot % columns_), double(row)} * gridStep;
}

void RoutingGrid::markGoals(std::span<const Gates> destinations) {
    if (!goals_.empty()) {
        for (Spot& spot : spots_) spot.goal = -1;
    }
    goals_.clear();
    lures_.clear();
    for (std::size_t i = 0; i < destinations.size(); ++i) {
        Lure lure{columns_, rows_, -1, -1, unreached};
        for (const Gate& gate : destinations[i]) {
            const auto spot = spotBeside(gate, -1);
            if (!spot) continue;
            int& goal = spots_[*spot].goal;
            if (goal >= 0 && goals_[goal].gate->cost <= gate.cost) continue;
            goal = int(goals_.size());
            goals_.push_back({&gate, i});
            const int x = *spot % columns_;
            const int y = *spot / columns_;
            lure = {std::min(lure.left, x), std::min(lure.top, y), std::max(lure.right, x),
                    std::max(lure.bottom, y), std::min(lure.cost, gate.cost)};
        }
        if (lure.cost != unreached) lures_.push_back(lure);
    }
}

int RoutingGrid::estimate(int x, int y, int heading) const {
    int least = unreached;
    for (const Lure& lure : lures_) {
        const int dx = std::clamp(x, lure.left, lure.right) - x;
        const int dy = std::clamp(y, lure.top, lure.bottom) - y;
        const int ahead = dx * stepX[heading] + dy * stepY[heading];
        const int aside = heading % 2 == 0 ? dy : dx;
        const int turns = ahead < 0 ? 2 : int(aside != 0);
        least = std::min(least, (std::abs(dx) + std::abs(dy)) * stepCost + turns * turnCost + lure.cost);
    }
    return least;
}

void RoutingGrid::reach(int x, int y, int heading, int cost, int from) {
    if (x < 0 || y < 0 || x >= columns_ || y >= rows_) return;
    const int spot = y * columns_ + x;
    const int state = spot * 4 + heading;
    cost += stepCost + spots_[spot].step[heading % 2];
    if (cost >= costs_[state]) return;
    costs_[state] = cost;
    cameFrom_[state] = from;
    open_.push_back(entryOf(cost, estimate(x, y, heading), state));
    std::ranges::push_heap(open_, std::greater<>{});
}

void RoutingGrid::expand(int state) {
    ++effort_;
    const int spot = state / 4;
    const int x = spot % columns_;
    const int y = spot / columns_;
    // A cost below any other closes the state.
    const int cost = std::exchange(costs_[state], -1);
    for (const int turn : {0, 1, 3}) {
        const int heading = (state + turn) % 4;
        const int toll = turn == 0 ? 0 : turnCost + spots_[spot].turn;
        reach(x + stepX[heading], y + stepY[heading], heading, cost + toll, state);
    }
}

Polyline RoutingGrid::trace(int state, const Gates& starts) const {
    Polyline line;
    for (; state >= 0; state = cameFrom_[state]) extend(line, pointOf(state / 4));
    extend(line, starts[~state].point);
    std::ranges::reverse(line);
    return line;
}

std::optional<RoutingGrid::Way> RoutingGrid::search(const Gates& starts,
                                                    std::span<const Gates> destinations) {
    markGoals(destinations);
    if (lures_.empty()) return std::nullopt;
    costs_.assign(spots_.size() * 4, unreached);
    cameFrom_.resize(costs_.size());
    open_.clear();
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (const auto spot = spotBeside(starts[i], 1)) {
            reach(*spot % columns_, *spot / columns_, headingIndex(starts[i].heading), starts[i].cost,
                  ~int(i));
        }
    }
    int best = unreached;
    int last = -1;
    while (!open_.empty() && open_.front() >> (stateBits + leftBits) < std::uint64_t(best)) {
        const int state = int(open_.front() & ((1U << stateBits) - 1));
        std::ranges::pop_heap(open_, std::greater<>{});
        open_.pop_back();
        if (costs_[state] < 0) continue;
        if (const Spot& spot = spots_[state / 4]; spot.goal >= 0) {
            const Gate& gate = *goals_[spot.goal].gate;
            const int turn = headingIndex(gate.heading) ^ (state % 4);
            const int cost = costs_[state] + gate.cost + (turn == 0 ? 0 : turnCost + spot.turn);
            if (turn != 2 && cost < best) std::tie(best, last) = std::pair(cost, state);
        }
        expand(state);
    }
    if (last < 0) return std::nullopt;
    const Goal& goal = goals_[spots_[last / 4].goal];
    Way way{trace(last, starts), best, goal.destination};
    extend(way.line, goal.gate->point);
    return way;
}

}  // namespace loopgraph::scene
