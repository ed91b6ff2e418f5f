#include "core/disk/game_file.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph::cli {

Status LayoutCommand::execute() const {
    const Game loaded = loadGame(game);
    const Game placed = keep ? placeUnplaced(loaded) : layOut(loaded);
    if (placed != loaded) saveGame(game, placed);
    return Status::Ok;
}

}  // namespace loopgraph::cli
