#include "core/session/loaded_game.hpp"

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"
#include "core/platform/platform.hpp"

namespace loopgraph {

LoadedGame loadForPlaying(const std::string& fileOrFolder, const LineHandler& onWarning,
                          const std::optional<std::string>& bytes) {
    const std::string path = findGameFile(fileOrFolder);
    Game game = bytes ? readGame(Source(path, *bytes)) : loadGame(path);
    const auto files = std::make_shared<GameFolder>(path);
    std::vector<std::string> errors;
    for (const GameFinding& problem : findProblems(game, *files)) {
        const std::string line = concat(path, ": ", describe(game, problem));
        isError(problem.code) ? errors.push_back(line) : onWarning(line);
    }
    if (!errors.empty()) throw GameHasErrors(join(errors, "\n"));
    return {compile(std::move(game)), files, path};
}

Play loadPlay(const std::string& path, const Program& program) {
    return readPlay(path == "-" ? readStandardInput() : readSource(path), program);
}

void writeToStandardError(std::string_view line) {
    platform().printError(concat(line, "\n"));
}

}  // namespace loopgraph
