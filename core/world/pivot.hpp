#pragma once

#include <cmath>

#include "loopgraph/drawing.hpp"

namespace loopgraph {

/// Clockwise, as y points down.
inline Point turned(Point vector, double angle) {
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    return {vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

/// Hosts turn and mirror a box about its middle. This moves it so that they do it about the pivot instead.
inline Box pivoted(const Box& box, Point pivot, double angle, const Sprite& sprite = {}) {
    const Point arm{(0.5 - pivot.x) * box.w, (0.5 - pivot.y) * box.h};
    const Point swung = turned({sprite.flipX ? -arm.x : arm.x, sprite.flipY ? -arm.y : arm.y}, angle);
    return box.movedBy({swung.x - arm.x, swung.y - arm.y});
}

}  // namespace loopgraph
