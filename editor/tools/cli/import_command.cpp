#include "core/disk/game_file.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/exchange/diagram_file.hpp"

namespace loopgraph::cli {

Status ImportCommand::execute() const {
    refuseToOverwrite(game, file, force);
    const Imported imported = importDiagram(file);
    saveGame(game, imported.game);
    for (const Remark& remark : imported.remarks)
        tell(concat(file, ":", remark.line, ": note: ", remark.text));
    // Only rules that were edited in an export can be at fault.
    Status status = Status::Ok;
    for (const Finding& problem : findProblems(imported.game, NoFiles())) {
        tell(describeIn(game, imported.game, problem));
        if (isError(problem.code)) status = Status::Failed;
    }
    print(concat(game, ": ", counted(imported.game.loops.size(), "loop"), ", starting with ",
                 imported.game.start));
    return status;
}

}  // namespace loopgraph::cli
