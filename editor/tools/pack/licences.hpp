#pragma once

#include "editor/tools/pack/pack_entry.hpp"

namespace loopgraph::pack {

/// The folder `licences`, for those files and for what is compiled into the player.
/// Debian's packages say what their licences are; any other file is listed as unknown, with a warning.
PackEntries gatherLicences(const PackEntries& packed, std::vector<std::string>& warnings);

}  // namespace loopgraph::pack
