#pragma once

#include "editor/tools/pack/item.hpp"
#include "editor/tools/pack/pack.hpp"

// All that plays a game, as this machine has it. What fails throws FileError.

namespace loopgraph::pack {

/// The order's program, or else the loopgraph-player that came with this one.
fs::path playerFor(const Order& order);

/// The libraries, plugins and fonts that the player uses, but for glibc and the OpenGL driver.
Items runtimeOf(const fs::path& player, Report& report);

}  // namespace loopgraph::pack
