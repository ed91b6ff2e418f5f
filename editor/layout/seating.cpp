#include "editor/layout/seating.hpp"

#include <numeric>
#include <random>

namespace loopgraph::layout {
namespace {

// Costs are in units of length, as an arrow's are.
constexpr double costOfACorner = 70;
constexpr double costOfGoingRound = 170;
constexpr double costOfACrossing = 130;
constexpr double costOfLeadingBack = 35;

double turnOf(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool cross(const Axes<Point>& a, const Axes<Point>& b) {
    return turnOf(a[0], a[1], b[0]) * turnOf(a[0], a[1], b[1]) < 0 &&
           turnOf(b[0], b[1], a[0]) * turnOf(b[0], b[1], a[1]) < 0;
}

/// Simulated annealing on an estimate of the picture's cost that is far quicker than routing its arrows.
class Search {
public:
    explicit Search(Table& table) : table_(table) {}

    std::optional<Seating> firstSeating();
    Seating annealed(Seating seating);
    /// One small change. The table must be measured with the seating.
    Seating shaken(Seating seating);
    Seating aired(Seating seating);
    /// Of the seating that the table was last measured with.
    double estimate();

private:
    int below(std::size_t count) { return int(random_() % count); }
    double costOf(const Table::Tie& tie);
    bool isBlocked(const Table::Tie& tie, Point from, Point to) const;

    Table& table_;
    std::minstd_rand random_;
    std::vector<Axes<Point>> chords_;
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

Seating Search::aired(Seating seating) {
    const std::size_t axis = below(2);
    const Table::Item& item = table_.items()[below(table_.pieceCount())];
    double& air = seating.air[axis][item.first[axis]];
    air = air > 0 && below(2) == 0 ? air - 20 : air + 20 * (1 + below(2));
    return seating;
}

bool Search::isBlocked(const Table::Tie& tie, Point from, Point to) const {
    const Rect stretch = Rect::between(from, to);
    for (std::size_t i = 0; i < table_.items().size(); ++i) {
        if (table_.items()[i].rect.overlaps(stretch) && !table_.holds(i, tie.items[0]) &&
            !table_.holds(i, tie.items[1]) && !table_.holds(tie.items[0], i))
            return true;
    }
    return false;
}

double Search::costOf(const Table::Tie& tie) {
    const Rect a = table_.rectOf(tie, 0);
    const Rect b = table_.rectOf(tie, 1);
    const Point to = b.centre();
    const Point from = table_.items()[tie.items[0]].frame ? a.nearestTo(to) : a.centre();
    chords_.push_back({from, to});
    double cost = distance(a, b);
    if (std::abs(from.x - to.x) < 15 || std::abs(from.y - to.y) < 15) {
        if (isBlocked(tie, from, to)) cost += 2 * costOfACorner + costOfGoingRound;
    } else {
        const auto isBlockedVia = [&](Point corner) {
            return isBlocked(tie, from, corner) || isBlocked(tie, corner, to);
        };
        cost += costOfACorner +
                (isBlockedVia({from.x, to.y}) && isBlockedVia({to.x, from.y}) ? costOfGoingRound : 0);
    }
    // Many arrows into one box can share a trunk only from afar, and many between two need to be side by
    // side.
    cost *= 0.5 + 0.5 * tie.count;
    if (tie.leadsOn) cost += costOfLeadingBack * (int(to.x < from.x - 15) + int(to.y < from.y - 15));
    return cost;
}

double Search::estimate() {
    chords_.clear();
    double cost = 0;
    for (const Table::Tie& tie : table_.ties()) cost += costOf(tie);
    for (std::size_t i = 0; i < chords_.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) cost += cross(chords_[i], chords_[k]) ? costOfACrossing : 0;
    }
    Rect bounds;
    for (const Table::Item& item : table_.items()) {
        bounds |= item.rect;
        if (item.frame) cost += 0.3 * (item.rect.width() + item.rect.height());
    }
    if (table_.start())
        cost += 0.4 * distance(table_.items()[*table_.start()].rect.corner(), bounds.corner());
    return cost + 0.2 * (bounds.width() + bounds.height()) + costOfSize(bounds.size(), table_.ties().size());
}

Seating Search::annealed(Seating seating) {
    constexpr double firstHeat = 220;
    constexpr double lastHeat = 12;
    const std::size_t steps =
        150 * table_.items().size() + 22 * table_.items().size() * table_.items().size();
    table_.measure(seating);
    double cost = estimate();
    std::pair best{cost, seating};
    for (std::size_t step = 0; step < steps; ++step) {
        table_.seat(seating);
        Seating other = shaken(seating);
        if (other.cells == seating.cells || !table_.measure(other)) continue;
        const double heat = firstHeat * std::pow(lastHeat / firstHeat, double(step) / double(steps));
        const double otherCost = estimate();
        if (otherCost > cost - heat * std::log(double(random_()) / double(random_.max()))) continue;
        seating = std::move(other);
        cost = otherCost;
        if (cost < best.first) best = {cost, seating};
    }
    return best.second;
}

}  // namespace

std::optional<std::vector<Point>> seatWell(Table& table, Effort effort, const Judge& judge) {
    Search search(table);
    const std::optional<Seating> first = search.firstSeating();
    if (!first) return std::nullopt;
    Seating best = *first;
    double bestCost = infinity;
    double bestEstimate = 0;
    const auto consider = [&](const Seating& seating, double estimate) {
        const double cost = judge(table.centres()) + estimate / 2;
        if (cost < bestCost) std::tie(best, bestCost, bestEstimate) = std::tuple(seating, cost, estimate);
    };
    for (int i = 0; i < effort.attempts; ++i) {
        Seating seating = search.annealed(*first);
        for (auto& air : seating.air) air.fill(effort.judgements > 0 ? 0 : 30);
        table.measure(seating);
        consider(seating, search.estimate());
    }
    for (int judged = 0, tries = 0; judged < effort.judgements && tries < 100 * effort.judgements; ++tries) {
        table.measure(best);
        const std::vector<Point> before = table.centres();
        const Seating other = judged % 2 == 0 ? search.aired(best) : search.shaken(best);
        if (!table.measure(other) || table.centres() == before) continue;
        const double estimate = search.estimate();
        if (judged % 2 == 1 && estimate > bestEstimate * 1.06) continue;
        consider(other, estimate);
        ++judged;
    }
    table.measure(best);
    return table.centres();
}

}  // namespace loopgraph::layout
