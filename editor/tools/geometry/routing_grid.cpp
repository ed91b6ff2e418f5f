#include "editor/tools/geometry/routing_grid.hpp"

namespace loopgraph::geometry {
namespace {

constexpr int lineSpacing = int(gridStep);
constexpr int unreached = std::numeric_limits<int>::max();
// Headings go clockwise from the right, so that the odd ones are vertical and `^ 2` turns back.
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

void RoutingGrid::GridAxis::reset(double low, double high, int stride,
                                  std::span<const std::pair<double, double>> detailed) {
    origin = snapped(low);
    trackOf.resize(std::size_t((high - low) / gridStep) + 1);
    lines.clear();
    firstLine.clear();
    for (int line = 0; line < int(trackOf.size()); ++line) {
        const double at = origin + line * gridStep;
        const auto holds = [&](const auto& range) { return range.first <= at && at <= range.second; };
        // Every window keeps the same lines, so that a long arrow can join the trunk of another.
        if (line > 0 && std::llround(at / gridStep) % stride != 0 && std::ranges::none_of(detailed, holds))
            continue;
        firstLine.push_back(lines.empty() ? 0 : (lines.back() + line) / 2 + 1);
        lines.push_back(line);
    }
    firstLine.push_back(int(trackOf.size()));
    for (int track = 0; track < size(); ++track)
        std::fill(trackOf.begin() + firstLine[track], trackOf.begin() + firstLine[track + 1], track);
}

std::pair<int, int> RoutingGrid::GridAxis::linesWithin(double low, double high) const {
    const double count = double(trackOf.size());
    return {int(std::clamp(std::ceil((low - origin) / gridStep), 0.0, count)),
            int(std::clamp(std::floor((high - origin) / gridStep), -1.0, count - 1))};
}

std::optional<int> RoutingGrid::GridAxis::trackAt(double coordinate) const {
    const auto [first, last] = linesWithin(coordinate - 1, coordinate + 1);
    return first == last && lines[trackOf[first]] == first ? std::optional(trackOf[first]) : std::nullopt;
}

void RoutingGrid::reset(const Rect& window, std::span<const Rect> detailed, double maxPoints) {
    const int stride =
        int(std::ceil(std::sqrt(window.width() * window.height() / maxPoints) / gridStep + 1e-9));
    std::vector<std::pair<double, double>> xs;
    std::vector<std::pair<double, double>> ys;
    for (const Rect& rect : detailed) {
        xs.emplace_back(rect.left, rect.right);
        ys.emplace_back(rect.top, rect.bottom);
    }
    columns_.reset(window.left, window.right, stride, xs);
    rows_.reset(window.top, window.bottom, stride, ys);
    points_.assign(std::size_t(columns_.size()) * rows_.size(), {});
    effort_ += points_.size() / 8;
    goals_.clear();
}

/// A step through a point pays for all the grid lines that the point stands for.
void RoutingGrid::addCost(const Rect& area, StepCost cost) {
    const auto [left, right] = columns_.linesWithin(area.left, area.right);
    const auto [top, bottom] = rows_.linesWithin(area.top, area.bottom);
    if (left > right || top > bottom) return;
    for (int y = rows_.trackOf[top]; y <= rows_.trackOf[bottom]; ++y) {
        const int height = std::min(bottom + 1, rows_.firstLine[y + 1]) - std::max(top, rows_.firstLine[y]);
        const bool holdsRow = top <= rows_.lines[y] && rows_.lines[y] <= bottom;
        for (int x = columns_.trackOf[left]; x <= columns_.trackOf[right]; ++x) {
            const int width =
                std::min(right + 1, columns_.firstLine[x + 1]) - std::max(left, columns_.firstLine[x]);
            const bool holdsColumn = left <= columns_.lines[x] && columns_.lines[x] <= right;
            GridPoint& point = points_[y * columns_.size() + x];
            if (holdsRow) point.step[0] += cost.horizontal * width;
            if (holdsColumn) point.step[1] += cost.vertical * height;
            if (holdsRow && holdsColumn) point.turn += cost.turn;
        }
    }
}

/// The first point that is well after a port (side 1) or before it (side -1).
std::optional<int> RoutingGrid::pointBeside(const Port& port, double side) const {
    const Point at = snapped(port.point + port.heading * (side * 12));
    const auto x = columns_.trackAt(at.x);
    const auto y = rows_.trackAt(at.y);
    return x && y ? std::optional(*y * columns_.size() + *x) : std::nullopt;
}

void RoutingGrid::markGoals(std::span<const Ports> destinations) {
    if (!goals_.empty()) {
        for (GridPoint& point : points_) point.goal = -1;
    }
    goals_.clear();
    goalAreas_.clear();
    for (std::size_t i = 0; i < destinations.size(); ++i) {
        GoalArea area{unreached, unreached, -1, -1, unreached};
        for (const Port& port : destinations[i]) {
            const auto point = pointBeside(port, -1);
            if (!point) continue;
            int& goal = points_[*point].goal;
            if (goal >= 0 && goals_[goal].port->cost <= port.cost) continue;
            goal = int(goals_.size());
            goals_.push_back({&port, i});
            const int x = columns_.lines[*point % columns_.size()];
            const int y = rows_.lines[*point / columns_.size()];
            area = {std::min(area.left, x), std::min(area.top, y), std::max(area.right, x),
                    std::max(area.bottom, y), std::min(area.cost, port.cost)};
        }
        if (area.cost != unreached) goalAreas_.push_back(area);
    }
}

int RoutingGrid::estimate(int x, int y, int heading) const {
    int least = unreached;
    for (const GoalArea& area : goalAreas_) {
        const int dx = std::clamp(x, area.left, area.right) - x;
        const int dy = std::clamp(y, area.top, area.bottom) - y;
        const int ahead = dx * stepX[heading] + dy * stepY[heading];
        const int aside = heading % 2 == 0 ? dy : dx;
        const int turns = ahead < 0 ? 2 : int(aside != 0);
        least = std::min(least, (std::abs(dx) + std::abs(dy)) * lineSpacing + turns * turnCost + area.cost);
    }
    return least;
}

void RoutingGrid::reach(int x, int y, int heading, int cost, int from) {
    const int point = y * columns_.size() + x;
    const int state = point * 4 + heading;
    cost += points_[point].step[heading % 2];
    if (cost >= costs_[state]) return;
    costs_[state] = cost;
    cameFrom_[state] = from;
    open_.push_back(entryOf(cost, estimate(columns_.lines[x], rows_.lines[y], heading), state));
    std::ranges::push_heap(open_, std::greater<>{});
}

void RoutingGrid::expand(int state) {
    ++effort_;
    const int point = state / 4;
    const int x = point % columns_.size();
    const int y = point / columns_.size();
    // A cost below any other closes the state.
    const int cost = std::exchange(costs_[state], -1);
    for (const int turn : {0, 1, 3}) {
        const int heading = (state + turn) % 4;
        const int nextX = x + stepX[heading];
        const int nextY = y + stepY[heading];
        if (nextX < 0 || nextY < 0 || nextX >= columns_.size() || nextY >= rows_.size()) continue;
        const int lines =
            std::abs(columns_.lines[nextX] - columns_.lines[x] + rows_.lines[nextY] - rows_.lines[y]);
        reach(nextX, nextY, heading,
              cost + lines * lineSpacing + (turn == 0 ? 0 : turnCost + points_[point].turn), state);
    }
}

Polyline RoutingGrid::trace(int state, const Ports& starts) const {
    Polyline line;
    for (; state >= 0; state = cameFrom_[state]) {
        extend(line, {columns_.origin + gridStep * columns_.lines[state / 4 % columns_.size()],
                      rows_.origin + gridStep * rows_.lines[state / 4 / columns_.size()]});
    }
    extend(line, starts[~state].point);
    std::ranges::reverse(line);
    return line;
}

std::optional<RoutingGrid::FoundPath> RoutingGrid::search(const Ports& starts,
                                                          std::span<const Ports> destinations, double limit) {
    markGoals(destinations);
    if (goalAreas_.empty() || limit <= 0) return std::nullopt;
    costs_.assign(points_.size() * 4, unreached);
    cameFrom_.resize(costs_.size());
    open_.clear();
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (const auto point = pointBeside(starts[i], 1)) {
            reach(*point % columns_.size(), *point / columns_.size(), headingIndex(starts[i].heading),
                  starts[i].cost + lineSpacing, ~int(i));
        }
    }
    int best = int(std::min(std::ceil(limit), double{unreached}));
    int last = -1;
    while (!open_.empty() && open_.front() >> (stateBits + leftBits) < std::uint64_t(best)) {
        const int state = int(open_.front() & ((1U << stateBits) - 1));
        std::ranges::pop_heap(open_, std::greater<>{});
        open_.pop_back();
        if (costs_[state] < 0) continue;
        if (const GridPoint& point = points_[state / 4]; point.goal >= 0) {
            const Port& port = *goals_[point.goal].port;
            const int turn = headingIndex(port.heading) ^ (state % 4);
            const int cost = costs_[state] + port.cost + (turn == 0 ? 0 : turnCost + point.turn);
            if (turn != 2 && cost < best) std::tie(best, last) = std::pair(cost, state);
        }
        expand(state);
    }
    if (last < 0) return std::nullopt;
    const Goal& goal = goals_[points_[last / 4].goal];
    FoundPath path{trace(last, starts), best, goal.destination};
    extend(path.line, goal.port->point);
    return path;
}

}  // namespace loopgraph::geometry
