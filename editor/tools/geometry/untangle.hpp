#pragma once

#include "editor/tools/geometry/router.hpp"

namespace loopgraph::scene {

/// An arrow that is routed late often finds its best way taken. This lets each of the most tangled go before
/// those that it meets, and keeps the outcome where it is better. Its effort is bounded.
void untangle(std::span<Arrow* const> arrows, Obstacles& obstacles, Router& router);

}  // namespace loopgraph::scene
