#include "editor/tools/layout/positions.hpp"

#include <algorithm>

namespace loopgraph::layout {

void setPosition(Game& game, const Place& place, Point position) {
    const auto set = [&](auto& item) {
        item.position = Point{std::clamp(position.x, -limits::coordinate, limits::coordinate),
                              std::clamp(position.y, -limits::coordinate, limits::coordinate)};
    };
    if (place.isLoop()) game.loops.update(place.index, set);
    if (place.isGroup()) game.groups.update(place.index, set);
    if (place.isNote()) game.notes.update(place.index, set);
}

void movePosition(Game& game, const Place& place, Point by) {
    const std::optional<Point> from =
        place.isNote() ? game.notes[place.index].position : ownerAt(game, place).position;
    if (from) setPosition(game, place, {from->x + by.x, from->y + by.y});
}

}  // namespace loopgraph::layout
