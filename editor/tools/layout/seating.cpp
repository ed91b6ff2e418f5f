#include "editor/tools/layout/seating.hpp"

#include <random>

#include "editor/tools/layout/estimate.hpp"

namespace loopgraph::layout {
namespace {

using Centres = std::vector<Point>;

double& along(Point& point, std::size_t axis) {
    return axis == 0 ? point.x : point.y;
}

/// How many rows and columns the pieces make: the fewer, the tidier.
double linesOf(Centres centres) {
    std::set<std::pair<std::size_t, double>> lines;
    for (Point& centre : centres) lines.insert({{0, centre.x}, {1, centre.y}});
    return double(lines.size());
}

class Search {
public:
    explicit Search(Table& table) : table_(table) {}

    std::optional<Seating> firstSeating();
    /// Simulated annealing on the estimate.
    Centres annealed(Seating seating);
    /// One small change that need not keep to the table, which must be measured with the centres.
    Centres nudged(Centres centres);

private:
    int below(std::size_t count) { return int(random_() % count); }
    /// One small change. The table must be seated so.
    Seating shaken(Seating seating);
    void bringNearer(Centres& centres, std::size_t axis);

    Table& table_;
    std::minstd_rand random_;
};

/// The pieces of each group in rows of their own, so that no frame holds a stranger.
std::optional<Seating> Search::firstSeating() {
    const auto& items = table_.items();
    std::vector<std::vector<std::size_t>> paths(table_.pieceCount());
    for (std::size_t i = 0; i < paths.size(); ++i) {
        for (auto frame = items[i].parent; frame; frame = items[*frame].parent)
            paths[i].insert(paths[i].begin(), *frame);
        paths[i].insert(paths[i].end(), {0, i});
    }
    std::ranges::sort(paths);
    constexpr int margin = 12;
    Seating seating{.cells = std::vector<Axes<int>>(paths.size())};
    Axes<int> next{margin, margin};
    int nextRow = margin;
    std::optional<std::size_t> group;
    for (const auto& path : paths) {
        const Table::Item& item = items[path.back()];
        if (std::exchange(group, item.parent) != item.parent ||
            next[0] > margin + int(std::sqrt(paths.size())))
            next = {margin, nextRow};
        seating.cells[path.back()] = next;
        next[0] += item.span[0];
        nextRow = std::max(nextRow, next[1] + item.span[1]);
    }
    return table_.measure(seating) ? std::optional(seating) : std::nullopt;
}

Seating Search::shaken(Seating seating) {
    const auto& items = table_.items();
    const std::size_t pieces = table_.pieceCount();
    const std::size_t axis = below(2);
    const int step = below(2) * 2 - 1;
    const int kind = below(20);
    if (kind < 2) {  // All on one side of a line move on.
        const int line = seating.cells[below(pieces)][axis];
        for (Axes<int>& cell : seating.cells) cell[axis] += (cell[axis] - line) * step >= 0 ? step : 0;
        return seating;
    }
    const std::size_t mover = below(items.size());
    const Table::Item& item = items[mover];
    if (kind == 2 && item.frame) {  // A frame is mirrored.
        for (std::size_t i = 0; i < pieces; ++i) {
            if (table_.holds(mover, i))
                seating.cells[i][axis] = item.first[axis] + item.last[axis] - items[i].last[axis];
        }
        return seating;
    }
    // One piece or frame goes beside another, and changes places with a piece that is there.
    const Table::Item& host = items[kind < 8 ? mover : below(items.size())];
    Axes<int> shift{};
    for (const std::size_t a : {0, 1}) {
        const int span = item.last[a] - item.first[a] + 1;
        shift[a] = host.first[a] - span + below(host.last[a] - host.first[a] + 2 + span) - item.first[a];
    }
    const Axes<int> target{item.first[0] + shift[0], item.first[1] + shift[1]};
    for (std::size_t i = 0; i < pieces; ++i) {
        Axes<int>& cell = seating.cells[i];
        if (table_.holds(mover, i)) {
            cell = {cell[0] + shift[0], cell[1] + shift[1]};
        } else if (cell == target) {
            cell = item.first;
        }
    }
    return seating;
}

Centres Search::annealed(Seating seating) {
    constexpr double firstHeat = 260;
    constexpr double lastHeat = 15;
    const std::size_t steps = table_.items().size() * (150 + 22 * table_.items().size());
    table_.measure(seating);
    double cost = estimatedCost(table_);
    std::pair best{cost, table_.centres()};
    for (std::size_t step = 0; step < steps; ++step) {
        table_.seat(seating);
        Seating other = shaken(seating);
        if (other.cells == seating.cells || !table_.measure(other)) continue;
        const double heat = firstHeat * std::pow(lastHeat / firstHeat, double(step) / double(steps));
        const double otherCost = estimatedCost(table_);
        if (otherCost > cost - heat * std::log(double(random_()) / double(random_.max()))) continue;
        seating = std::move(other);
        cost = otherCost;
        if (cost < best.first) best = {cost, table_.centres()};
    }
    return best.second;
}

/// One end of a tie comes in line with the other, and perhaps right beside it.
void Search::bringNearer(Centres& centres, std::size_t axis) {
    const Table::Tie& tie = table_.ties()[below(table_.ties().size())];
    const std::size_t end = table_.items()[tie.items[0]].frame ? 1 : below(2);
    const Rect own = table_.rectOf(tie, end);
    const Rect other = table_.rectOf(tie, 1 - end);
    const bool isFrame = table_.items()[tie.items[1 - end]].frame != nullptr;
    Point wanted =
        isFrame ? other.grown(-4 * gridStep, -2 * gridStep).nearestTo(own.centre()) : other.centre();
    Point now = own.centre();
    if (below(2) == 0) {
        along(wanted, axis) = along(now, axis);
    } else {
        Point middle = other.centre();
        Point reach{(own.width() + other.width()) / 2 + tie.label.width,
                    (own.height() + other.height()) / 2 + tie.label.height};
        along(wanted, axis) =
            along(middle, axis) + (along(reach, axis) + 40 + 20 * below(3)) * (below(2) * 2 - 1);
    }
    centres[tie.items[end]] = centres[tie.items[end]] + snapped(wanted - now);
}

Centres Search::nudged(Centres centres) {
    const std::size_t axis = below(2);
    Point& mover = centres[below(centres.size())];
    const double line = along(mover, axis);
    const int kind = below(10);
    if (kind < 3) {  // A gap between rows or columns opens or closes, or one of them shifts.
        const double shift = gridStep * (1 + below(4)) * (below(2) * 2 - 1);
        for (Point& centre : centres) {
            if (along(centre, axis) == line || (kind > 0 && along(centre, axis) > line))
                along(centre, axis) += shift;
        }
    } else if (kind == 3) {
        std::swap(mover, centres[below(centres.size())]);
    } else if (kind < 6 || table_.ties().empty()) {  // A piece goes to another row, or another column too.
        along(mover, axis) = along(centres[below(centres.size())], axis);
        if (kind == 4) along(mover, 1 - axis) = along(centres[below(centres.size())], 1 - axis);
    } else {
        bringNearer(centres, axis);
    }
    return centres;
}

}  // namespace

std::optional<Centres> seatedOnce(Table& table) {
    constexpr double spread = 1.15;
    Search search(table);
    const std::optional<Seating> first = search.firstSeating();
    if (!first) return std::nullopt;
    const Centres tight = search.annealed(*first);
    Centres centres = tight;
    const bool onlyBoxes = std::ranges::all_of(table.items(), [](const Table::Item& item) {
        return item.span == Axes<int>{1, 1};
    });
    for (Point& centre : centres) centre = snapped(centre * spread);
    return onlyBoxes && table.measure(centres) ? centres : tight;
}

std::optional<Centres> seatedWell(Table& table, int attempts, const Judge& judge) {
    constexpr std::size_t mostEffort = 2'200'000;
    constexpr double costOfALine = 75;
    Search search(table);
    const std::optional<Seating> first = search.firstSeating();
    if (!first) return std::nullopt;
    Centres best;
    double bestCost = infinity;
    double bestEstimate = 0;
    std::size_t effort = 0;
    const auto consider = [&](const Centres& centres, double estimate) {
        const Verdict verdict = judge(centres);
        effort += verdict.effort;
        const double cost = verdict.cost + estimate / 2 + costOfALine * linesOf(centres);
        if (cost < bestCost) std::tie(best, bestCost, bestEstimate) = std::tuple(centres, cost, estimate);
    };
    for (int i = 0; i < attempts; ++i) {
        const Centres centres = search.annealed(*first);
        table.measure(centres);
        consider(centres, estimatedCost(table));
    }
    for (std::size_t tries = 0; effort < mostEffort && tries < 300 * table.pieceCount(); ++tries) {
        table.measure(best);
        const Centres other = search.nudged(best);
        if (other == best || !table.measure(other)) continue;
        // Most changes that the estimate dislikes are not worth the judge's time.
        const double estimate = estimatedCost(table);
        if (estimate < bestEstimate * (tries % 3 == 0 ? 1.05 : 1)) consider(other, estimate);
    }
    return best;
}

}  // namespace loopgraph::layout
