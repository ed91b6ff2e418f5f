#include "core/disk/game_file.hpp"
#include "core/format/game_fields.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/exchange/diagram_file.hpp"

namespace loopgraph::cli {
namespace {

/// Empty if there is no file, or one that is plainly no game. A game that cannot be read is an error.
Game gameToReplace(const std::string& path) {
    std::error_code ignored;
    const bool isFile = std::filesystem::is_regular_file(path, ignored);
    try {
        return isFile ? loadGame(path) : Game();
    } catch (const FileError& error) {
        if (readGameBytes(path).find(jsonString(gameFormat)) == std::string::npos) return {};
        throw FileError(
            concat(error.what(), " Nothing was written, as this game's scripts and settings would be lost."));
    }
}

}  // namespace

Status importCommand(ArgumentParser& parser) {
    std::string file;
    std::string game;
    bool force = false;
    parser.addText("FILE", file, "A Graphviz (.dot, .gv) or Mermaid (.mmd, .mermaid, .md) diagram",
                   Occurs::Required);
    parser.addText("-o,--output GAME", game, "The game file to write, or the folder of a game to replace",
                   Occurs::Required);
    parser.addFlag("--force", force, "Replace that game if it is there");
    if (const auto status = parser.parse()) return *status;

    game = findGameFile(game);
    if (std::error_code ignored; std::filesystem::is_directory(game, ignored))
        throw FileError(concat(game, ": This is a folder. Name a `", gameFileSuffix, "` file to write."));
    refuseToOverwrite(game, file, force);
    const Imported imported = importDiagram(file, gameToReplace(game));
    saveGame(game, imported.game);
    for (const ImportRemark& remark : imported.remarks)
        printMessage(concat(file, ":", remark.line, ": note: ", remark.text));
    // An edited rule, or something kept from the replaced game, may be at fault.
    Status status = Status::Ok;
    for (const GameFinding& problem : findProblems(imported.game, NoFiles())) {
        if (problem.code == Code::MissingFile) continue;
        printMessage(describeIn(game, imported.game, problem));
        if (isError(problem.code)) status = Status::Failed;
    }
    print(concat(game, ": ", counted(imported.game.loops.size(), "loop"), ", starting with ",
                 imported.game.start));
    return status;
}

}  // namespace loopgraph::cli
