#include "loopgraph/checking.hpp"

#include "core/check/check.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/session/test_runner.hpp"

namespace loopgraph {

Verdict checkGame(const std::string& game, double seconds) {
    const std::string path = findGameFile(game);
    const Game loaded = loadGame(path);
    CheckReport report = check(loaded, GameFolder(path), {.seconds = seconds});
    Verdict verdict{.isComplete = report.complete};
    for (CheckFinding& finding : report.findings) {
        verdict.findings.push_back({.code = std::string(wordFor(finding.code)),
                                    .isError = isError(finding.code),
                                    .message = describe(loaded, finding),
                                    .witness = std::move(finding.witness)});
    }
    return verdict;
}

std::optional<std::string> whyPlayFails(const std::string& game, const std::string& playFile,
                                        const Bodies& bodies) {
    const LoadedGame loaded = loadForPlaying(game, writeToStandardError);
    const TestResult result = TestRunner(loaded, {.bodies = bodies}).run(loadPlay(playFile, *loaded.program));
    return result.halt ? concat(playFile, ": ", result.halt->message) : result.failure;
}

}  // namespace loopgraph
