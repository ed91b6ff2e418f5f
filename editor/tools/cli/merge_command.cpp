#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/merge/merge.hpp"

namespace loopgraph::cli {

Status mergeCommand(ArgumentParser& parser) {
    std::string base;
    std::string ours;
    std::string theirs;
    parser.addText("BASE", base, "The game that both sides started from", Occurs::Required);
    parser.addText("OURS", ours, "Our version, which the result replaces", Occurs::Required);
    parser.addText("THEIRS", theirs, "Their version", Occurs::Required);
    if (const auto status = parser.parse()) return *status;

    // Git gives an empty base for a file that both branches have added.
    const Source baseText(base, readGameBytes(base));
    const Game ancestor = baseText.text().empty() ? Game() : readGame(baseText);
    const MergeResult result = mergeGames(ancestor, loadGame(ours), loadGame(theirs));
    saveGame(ours, result.game);
    for (const std::string& conflict : result.conflicts) printMessage(concat("conflict: ", conflict));
    return result.conflicts.empty() ? Status::Ok : Status::Failed;
}

}  // namespace loopgraph::cli
