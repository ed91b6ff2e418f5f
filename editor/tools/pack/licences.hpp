#pragma once

#include "editor/tools/pack/item.hpp"
#include "editor/tools/pack/pack.hpp"

namespace loopgraph::pack {

/// The folder `licences`, for those files and for what is compiled into the player.
/// Debian's packages say what their licences are; any other file is listed as unknown, with a warning.
Items licencesOf(const Items& carried, Report& report);

}  // namespace loopgraph::pack
