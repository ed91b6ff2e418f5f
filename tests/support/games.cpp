#include "tests/support/games.hpp"

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_reader.hpp"
#include "core/model/describe.hpp"
#include "core/model/problems.hpp"
#include "core/model/text.hpp"

namespace loopgraph::test {

std::string sourcePath(std::string_view relative) {
    return concat(LOOPGRAPH_SOURCE_DIR "/", relative);
}

std::string programPath(std::string_view name) {
    return concat(LOOPGRAPH_PROGRAM_DIR "/", name);
}

std::vector<std::string> filesIn(std::string_view folder, std::string_view suffix) {
    return loopgraph::filesIn(sourcePath(folder), suffix);
}

Game caseGame(std::string_view name) {
    return loadGame(sourcePath(concat("tests/cases/games/", name, gameFileSuffix)));
}

Game gameOf(std::string_view fields, int version) {
    return readGame(
        Source("game", concat(R"({"format": "loopgraph", "version": )", version, ", ", fields, "}")));
}

std::shared_ptr<const Program> programOf(const Game& game) {
    for (const GameFinding& problem : findProblems(game, NoFiles())) {
        if (isError(problem.code)) throw std::invalid_argument(describe(game, problem));
    }
    return compile(game);
}

}  // namespace loopgraph::test
