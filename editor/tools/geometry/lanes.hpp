#pragma once

#include <map>

#include "editor/tools/geometry/obstacles.hpp"

namespace loopgraph::scene {

/// The quick way for arrows that are too long or too many to search for: along the clearest lane beneath one
/// box, then along the clearest lane beside the other. Arrows that share a lane lie on each other.
class Lanes {
public:
    Lanes(const Obstacles& obstacles, const Rect& picture) : obstacles_(obstacles), picture_(picture) {}

    Polyline between(const Rect& from, const Rect& to, int rank);
    /// Leads a line of between()'s to where `to` is now, by the same lane beneath `from`, if it shows one.
    bool redirect(Polyline& line, const Rect& from, const Rect& to, int rank);

private:
    enum class Side : std::uint8_t { Below, Left, Right };

    double laneAt(Side side, double edge);
    void lead(Polyline& line, const Rect& from, double y, const Rect& to, int rank);

    const Obstacles& obstacles_;
    Rect picture_;
    std::map<std::pair<Side, double>, double> known_;
};

}  // namespace loopgraph::scene
