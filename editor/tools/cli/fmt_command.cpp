#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"

namespace loopgraph::cli {

Status fmtCommand(ArgumentParser& parser) {
    std::string game;
    bool onlyCheck = false;
    parser.addGame(game);
    parser.addFlag("--check", onlyCheck, "Write nothing, and exit with 1 if the file would change");
    if (const auto status = parser.parse()) return *status;

    const std::string bytes = readGameBytes(game);
    const Game loaded = readGame(Source(game, bytes));
    if (writeGame(loaded) == bytes) return Status::Ok;
    if (onlyCheck) {
        printMessage(concat(game, ": The file is not in canonical form."));
        return Status::Failed;
    }
    saveGame(game, loaded);
    return Status::Ok;
}

}  // namespace loopgraph::cli
