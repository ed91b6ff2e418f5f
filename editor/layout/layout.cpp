#include "editor/layout/layout.hpp"

#include <algorithm>
#include <cmath>

namespace loopgraph {

Game layOut(Game game) {
    std::set<Place> all;
    for (std::size_t i = 0; i < game.loops.size(); ++i) all.insert(Place::loop(i));
    return layOut(std::move(game), all);
}

Game layOut(Game game, const std::set<Place>& chosen) {
    for (const Place& place : chosen) {
        if (place.isLoop()) game.loops.update(place.index, [](Loop& loop) { loop.position.reset(); });
    }
    return placeUnplaced(std::move(game));
}

Game placeUnplaced(Game game) {
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        if (game.loops[i].position) continue;
        const std::size_t row = i / 6;
        const Point spot = freeSpotNear(game, {200 * double(i % 6), 120 * double(row)});
        game.loops.update(i, [&](Loop& loop) { loop.position = spot; });
    }
    return game;
}

Point freeSpotNear(const Game& game, Point wanted) {
    Point spot{std::round(wanted.x / gridStep) * gridStep, std::round(wanted.y / gridStep) * gridStep};
    const auto isInTheWay = [&](const Loop& loop) {
        return loop.position && std::abs(loop.position->x - spot.x) < 140 &&
               std::abs(loop.position->y - spot.y) < 70;
    };
    while (std::any_of(game.loops.begin(), game.loops.end(), isInTheWay)) spot.y += gridStep;
    return spot;
}

}  // namespace loopgraph
