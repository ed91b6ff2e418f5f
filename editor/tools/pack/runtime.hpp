#pragma once

#include "editor/tools/pack/pack.hpp"
#include "editor/tools/pack/pack_entry.hpp"

// All that plays a game, as this machine has it. What fails throws FileError.

namespace loopgraph::pack {

/// The program that the options name, or else the loopgraph-player that came with this one.
fs::path findPlayer(const PackOptions& options);

/// Refuses a file that is not linked with the player's libraries.
void requirePlayer(const fs::path& player);

struct PlayerRuntime {
    PackEntries ownFiles;      ///< The program, and what else comes with loopgraph.
    PackEntries dependencies;  ///< Its libraries, plugins and fonts, except glibc and the OpenGL driver.
};

PlayerRuntime gatherRuntime(const PackOptions& options, std::vector<std::string>& warnings);

}  // namespace loopgraph::pack
