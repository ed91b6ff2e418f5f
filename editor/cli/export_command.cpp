#include "editor/cli/export_command.hpp"

#include "core/disk/game_file.hpp"
#include "editor/cli/overwriting.hpp"
#include "editor/exchange/diagram_file.hpp"

namespace loopgraph::cli {

Status ExportCommand::execute() const {
    refuseToOverwrite(file, game, force);
    const Game loaded = loadGame(game);
    const auto write = [&] { exportDiagram(loaded, file, {.dark = dark, .scale = scale}); };
    isPictureName(file) ? withoutDisplay(write) : write();
    return Status::Ok;
}

}  // namespace loopgraph::cli
