#pragma once

#include "editor/tools/pack/pack.hpp"
#include "editor/tools/pack/pack_entry.hpp"

// Puts a game and the web runtime into HTML. What fails throws FileError.

namespace loopgraph::pack {

/// The folder that `./dev web` fills, and that is installed with the programs.
fs::path findWebRuntime();

/// For the body of any page in UTF-8: the game, the player and its style. They show nothing until a script
/// after them calls `loopgraph.open()`, as docs/shipping.md says.
std::string webBundle(const PackPlan& plan, const PackOptions& options);

/// An element that holds any bytes, compressed, for `unpack()` in player/web/page/bundle.js.
std::string dataElement(std::string_view id, std::string_view bytes);

}  // namespace loopgraph::pack
