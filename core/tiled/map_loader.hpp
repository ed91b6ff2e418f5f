#pragma once

#include <optional>
#include <string_view>

#include "core/world/assets.hpp"
#include "core/world/simulation.hpp"
#include "loopgraph/tiled_map.hpp"

namespace loopgraph::tiled {

/// Implements Services::loadMap(). An error in a file is a FileError with its place.
TiledMap loadMap(std::string_view path, std::optional<int> firstLayer, Assets& assets, Simulation& world);

}  // namespace loopgraph::tiled
