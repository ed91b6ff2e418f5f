#include "core/disk/game_file.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/layout/layout.hpp"

namespace loopgraph::cli {

Status layoutCommand(ArgumentParser& parser) {
    std::string game;
    bool keep = false;
    parser.addGame(game);
    parser.addFlag("--keep", keep, "Place only the loops that have no position");
    if (const auto status = parser.parse()) return *status;

    const Game loaded = loadGame(game);
    const Game placed = keep ? placeUnplaced(loaded) : layOut(loaded);
    if (placed != loaded) saveGame(game, placed);
    return Status::Ok;
}

}  // namespace loopgraph::cli
