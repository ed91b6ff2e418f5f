#include <unistd.h>

#include "core/disk/game_file.hpp"
#include "core/disk/own_prefix.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/exchange/diagram_file.hpp"

namespace loopgraph::cli {
namespace {

/// Becomes the program that paints.
[[noreturn]] void handOver(const ExportCommand& command) {
    const std::string painter = ownPrefix() / "libexec/loopgraph/export-picture";
    ::execl(painter.c_str(), painter.c_str(), command.game.c_str(), command.file.c_str(),
            numberText(command.scale).c_str(), command.dark ? "dark" : "light",
            command.legend ? "legend" : "plain", nullptr);
    throw FileError(concat(painter, ": Cannot start this part of loopgraph, which paints pictures: ",
                           std::generic_category().message(errno), "."));
}

}  // namespace

Status ExportCommand::execute() const {
    refuseToOverwrite(file, game, force);
    if (isPictureName(file)) handOver(*this);
    exportDiagram(loadGame(game), file);
    return Status::Ok;
}

}  // namespace loopgraph::cli
