#include "editor/tools/layout/estimate.hpp"

namespace loopgraph::layout {
namespace {

// Costs are in units of length, as an arrow's are.
constexpr double costOfACorner = 100;
constexpr double costOfGoingRound = 190;
constexpr double costOfACrossing = 150;
constexpr double costOfLeadingBack = 45;

using Chord = Axes<Point>;

double turnOf(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool cross(const Chord& a, const Chord& b) {
    return turnOf(a[0], a[1], b[0]) * turnOf(a[0], a[1], b[1]) < 0 &&
           turnOf(b[0], b[1], a[0]) * turnOf(b[0], b[1], a[1]) < 0;
}

bool isBlocked(const Table& table, const Table::Tie& tie, Point from, Point to) {
    const Rect stretch = Rect::between(from, to);
    for (std::size_t i = 0; i < table.items().size(); ++i) {
        const Table::Item& item = table.items()[i];
        if (!item.rect.overlaps(stretch) || i == tie.items[0] || i == tie.items[1]) continue;
        const bool holdsAnEnd = table.holds(i, tie.items[0]) || table.holds(i, tie.items[1]);
        if (!holdsAnEnd || item.solid.overlaps(stretch)) return true;
    }
    return false;
}

double costOfShape(const Table& table, const Table::Tie& tie, const Chord& chord) {
    const auto blocked = [&](Point corner) {
        return isBlocked(table, tie, chord[0], corner) || isBlocked(table, tie, corner, chord[1]);
    };
    const auto [from, to] = chord;
    if (std::abs(from.x - to.x) < 15 || std::abs(from.y - to.y) < 15) {
        return isBlocked(table, tie, from, to) ? 2 * costOfACorner + costOfGoingRound : 0;
    }
    return costOfACorner + (blocked({from.x, to.y}) && blocked({to.x, from.y}) ? costOfGoingRound : 0);
}

}  // namespace

double estimatedCost(const Table& table) {
    std::vector<Chord> chords;
    chords.reserve(table.ties().size());
    double cost = 0;
    for (const Table::Tie& tie : table.ties()) {
        const Rect tail = table.rectOf(tie, 0);
        const Rect head = table.rectOf(tie, 1);
        const Point to = head.centre();
        const Point from = table.items()[tie.items[0]].frame ? tail.nearestTo(to) : tail.centre();
        const Chord chord{from, to};
        cost +=
            (distance(tail, head) + costOfShape(table, tie, chord)) * tie.weight * (tie.leadsOn ? 1.2 : 1);
        if (tie.leadsOn) cost += costOfLeadingBack * (int(to.x < from.x - 15) + int(to.y < from.y - 15));
        for (std::size_t i = 0; i < chords.size(); ++i) {
            if (cross(chord, chords[i])) cost += costOfACrossing * tie.weight * table.ties()[i].weight;
        }
        chords.push_back(chord);
    }
    Rect bounds;
    for (const Table::Item& item : table.items()) {
        bounds |= item.rect;
        if (item.frame) cost += 0.5 * (item.rect.width() + item.rect.height());
    }
    if (table.start()) cost += 0.55 * distance(table.items()[*table.start()].rect.corner(), bounds.corner());
    return cost + 0.2 * (bounds.width() + bounds.height()) + costOfSize(bounds.size(), table.ties().size());
}

}  // namespace loopgraph::layout
