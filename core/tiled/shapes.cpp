#include "core/tiled/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/model/game.hpp"
#include "core/model/text.hpp"

namespace loopgraph::tiled {

double angleOf(const Element& object) {
    return object.number("rotation") * std::numbers::pi / 180;
}

std::vector<Point> pointsOf(const Element& shape, Point position, double angle, MapBudget& budget) {
    std::vector<Point> points;
    for (std::string_view rest = withoutLeadingSpace(shape.text("points")); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        rest = withoutLeadingSpace(rest.substr(pair.size()));
        const std::size_t comma = pair.find(',');
        const auto x = parseNumber<double>(pair.substr(0, comma));
        const auto y = comma == pair.npos ? std::nullopt : parseNumber<double>(pair.substr(comma + 1));
        if (!x || !y || !(std::abs(*x) + std::abs(*y) <= limits::coordinate))
            shape.fail(concat("A point must be two numbers, not ", cited(pair), "."));
        budget.charge(shape, 2 * sizeof(Point));
        const Point point = turned({*x, *y}, angle);
        points.push_back({position.x + point.x, position.y + point.y});
    }
    if (points.empty()) points.push_back(position);
    return points;
}

Box boxAround(std::span<const Point> points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

}  // namespace loopgraph::tiled
