#include "editor/tools/layout/rows.hpp"

#include <numeric>
#include <random>

namespace loopgraph::layout {
namespace {

using Indices = std::vector<std::size_t>;

constexpr std::size_t shortestChain = 10;
constexpr std::size_t none = ~std::size_t{0};

/// Places in rows that run to and fro, so that each is next to the one before.
struct Snake {
    std::size_t columns;

    std::size_t rowOf(std::size_t seat) const { return seat / columns; }
    std::size_t columnOf(std::size_t seat) const {
        return rowOf(seat) % 2 == 0 ? seat % columns : columns - 1 - seat % columns;
    }
};

/// Rows that fill a wide canvas well, and if they can, are all full.
Snake snakeFor(const Pieces& pieces, Size gap) {
    Size pitch = gap;
    const double count = double(pieces.size());
    for (const Piece& piece : pieces) {
        pitch = {pitch.width + piece.size.width / count, pitch.height + piece.size.height / count};
    }
    // Less than the canvas's height, as titles and endings will lie above and below.
    const double ideal =
        std::sqrt(count * 1.3 * smallCanvas.width / smallCanvas.height * pitch.height / pitch.width);
    std::pair<double, std::size_t> best{infinity, 1};
    for (std::size_t columns = 1; columns <= pieces.size() && double(columns) < 2 * ideal + 1; ++columns) {
        const double ragged = pieces.size() % columns == 0 ? 0 : std::min(0.25, 2 / ideal);
        best = std::min(best, {std::abs(std::log(double(columns) / ideal)) + ragged, columns});
    }
    return {best.second};
}

std::vector<double> middlesOf(const std::vector<double>& widths, double gap) {
    std::vector<double> middles;
    double edge = 0;
    for (const double width : widths) {
        middles.push_back(snappedUp(edge + width / 2));
        edge = middles.back() + width / 2 + gap;
    }
    return middles;
}

std::vector<Point> centresOf(const Pieces& pieces, const Indices& seats, Snake snake, Size gap) {
    std::vector<double> widths(snake.columns);
    std::vector<double> heights(snake.rowOf(pieces.size() - 1) + 1);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        double& width = widths[snake.columnOf(seats[i])];
        double& height = heights[snake.rowOf(seats[i])];
        width = std::max(width, pieces[i].size.width);
        height = std::max(height, pieces[i].size.height);
    }
    const auto xs = middlesOf(widths, gap.width);
    const auto ys = middlesOf(heights, gap.height);
    std::vector<Point> centres;
    for (const std::size_t seat : seats) centres.push_back({xs[snake.columnOf(seat)], ys[snake.rowOf(seat)]});
    return centres;
}

/// Room between columns for the label of nearly every step along the rows, and between rows for the others.
Size gapFor(const Pieces& pieces, const Graph& graph, bool isChain) {
    std::vector<double> steps{0};
    double others = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Node* next = pieces[(i + 1) % pieces.size()].members.back().node;
        for (const Link& link : graph.linksFrom(*pieces[i].members.back().node)) {
            if (!isChain || link.to == next) steps.push_back(link.label.width);
            if (link.to != next) others += link.label.height;
        }
    }
    std::ranges::sort(steps);
    const double othersEach = others / double(pieces.size());
    return {snappedUp(std::max(50.0, steps[steps.size() * 9 / 10] + (isChain ? 18 : 40))),
            snappedUp(std::min(50 + 3 * othersEach, 150.0))};
}

/// The next piece on the longest way on from each, through loops of one kind. The longest ways come first.
std::vector<std::pair<std::size_t, std::size_t>> waysOn(const Pieces& pieces, const Network& network) {
    const Indices order = network.flowOrder();
    Indices length(pieces.size());
    std::vector<std::pair<std::size_t, std::size_t>> ways;
    const auto kindOf = [&](std::size_t piece) { return pieces[piece].members.front().node->kind; };
    for (auto piece = order.rbegin(); piece != order.rend(); ++piece) {
        std::size_t next = none;
        for (const std::size_t successor : network.successors(*piece)) {
            if (network.isHub(successor) || kindOf(successor) != kindOf(*piece) ||
                length[successor] < length[*piece] || length[successor] == 0)
                continue;
            next = successor;
            length[*piece] = length[successor] + 1;
        }
        length[*piece] = std::max<std::size_t>(length[*piece], 1);
        ways.emplace_back(*piece, next);
    }
    std::ranges::stable_sort(ways, std::greater<>{}, [&](const auto& way) { return length[way.first]; });
    return ways;
}

/// A long way through a mesh is no chain: too many other links meet it.
bool isChain(const Indices& way, const Network& network) {
    std::size_t ends = 0;
    for (const std::size_t piece : way) {
        ends += std::ranges::count_if(network.neighbours(piece),
                                      [&](std::size_t other) { return !network.isHub(other); });
    }
    return way.size() >= shortestChain && double(ends) < 2.95 * double(way.size());
}

/// Swaps pieces for as long as that shortens their links, with a few swaps for the worse at first.
void untangle(Indices& seats, Snake snake, const Network& network) {
    Indices sitters(seats.size());
    for (std::size_t i = 0; i < seats.size(); ++i) sitters[seats[i]] = i;
    const auto pointOf = [&](std::size_t piece) {
        return Point{double(snake.columnOf(seats[piece])), double(snake.rowOf(seats[piece]))};
    };
    const auto strainOn = [&](std::size_t piece) {
        double strain = 0;
        for (const std::size_t other : network.neighbours(piece)) {
            if (!network.isHub(other)) strain += distance(pointOf(piece), pointOf(other));
        }
        return strain;
    };
    std::minstd_rand random;
    const std::size_t tries =
        std::min(seats.size() * 2000, std::max<std::size_t>(200'000, seats.size() * 30));
    const double heat = tries >= seats.size() * 400 ? 2.5 : 0;
    for (std::size_t i = 0; i < tries; ++i) {
        const std::size_t piece = random() % seats.size();
        const Indices& neighbours = network.neighbours(piece);
        if (neighbours.empty() || network.isHub(piece)) continue;
        const Point near = pointOf(neighbours[random() % neighbours.size()]);
        const auto column = std::size_t(near.x) + random() % 3 - 1;
        const auto row = std::size_t(near.y) + random() % 3 - 1;
        if (column >= snake.columns || row > snake.rowOf(seats.size() - 1)) continue;
        const std::size_t seat = row * snake.columns + snake.columnOf(row * snake.columns + column);
        if (seat >= seats.size() || network.isHub(sitters[seat])) continue;
        const std::size_t other = sitters[seat];
        const double before = strainOn(piece) + strainOn(other);
        std::swap(seats[piece], seats[other]);
        const double slack =
            heat * (1 - double(i) / double(tries)) * -std::log(double(random()) / double(random.max()));
        if (strainOn(piece) + strainOn(other) >= before + slack) std::swap(seats[piece], seats[other]);
        sitters[seats[piece]] = piece;
        sitters[seats[other]] = other;
    }
}

Piece wrapped(const Pieces& chain, const Graph& graph) {
    Indices seats(chain.size());
    std::iota(seats.begin(), seats.end(), 0);
    const Size gap = gapFor(chain, graph, true);
    return joined(chain, centresOf(chain, seats, snakeFor(chain, gap), gap));
}

}  // namespace

Pieces withChainsWrapped(Pieces pieces, const Graph& graph) {
    if (pieces.size() < shortestChain) return pieces;
    const Network network(pieces, graph);
    const auto ways = waysOn(pieces, network);
    Indices next(pieces.size());
    for (const auto& [piece, onward] : ways) next[piece] = onward;

    Pieces chains;
    std::vector<bool> walked(pieces.size());
    for (const auto& [first, onward] : ways) {
        Indices way;
        for (std::size_t piece = first; piece != none && !walked[piece]; piece = next[piece]) {
            walked[piece] = true;
            way.push_back(piece);
        }
        if (!isChain(way, network)) continue;
        Pieces chain;
        for (const std::size_t piece : way) chain.push_back(std::exchange(pieces[piece], {}));
        chains.push_back(wrapped(chain, graph));
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.members.empty(); });
    std::ranges::move(chains, std::back_inserter(pieces));
    return pieces;
}

std::vector<Point> inRows(const Pieces& pieces, const Graph& graph) {
    const Network network(pieces, graph);
    const Indices order = network.flowOrder();
    Indices seats(pieces.size());
    for (std::size_t i = 0; i < order.size(); ++i) seats[order[i]] = i;
    const Size gap = gapFor(pieces, graph, false);
    const Snake snake = snakeFor(pieces, gap);
    untangle(seats, snake, network);
    return centresOf(pieces, seats, snake, gap);
}

}  // namespace loopgraph::layout
