#include "editor/tools/cli/test_command.hpp"

#include <algorithm>

#include "core/disk/game_file.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "editor/tools/debugger/trials.hpp"

namespace loopgraph::cli {
namespace {

void reportCoverage(const Program& program, const std::vector<bool>& fired) {
    for (TransitionId rule = 0; rule < fired.size(); ++rule) {
        if (fired[rule]) continue;
        print(concat("never fired: ", describe(program.game, program.places[rule]), ": ",
                     describeEffect(program.transition(rule))));
    }
    print(concat(std::ranges::count(fired, true), " of ", counted(fired.size(), "transition"), " fired."));
}

}  // namespace

Status TestCommand::execute() const {
    const std::shared_ptr<const Program> program = loadProgram(game);
    if (!program) return Status::Failed;
    std::vector<Play> files;
    for (const std::string& path : plays.empty() ? playFilesOf(game) : plays) {
        files.push_back(loadPlay(path, *program));
    }
    if (files.empty())
        throw FileError(concat(game, ": There is no play file `tests/*.play` beside the game."));

    Trials trials({program, std::make_shared<GameFolder>(game), !noScripts});
    std::size_t passed = 0;
    for (const Play& play : files) {
        RunReporter reporter(play.name, false);
        const Rehearsal outcome = trials.run(play, &reporter);
        if (outcome.failure) tell(*outcome.failure);
        print(concat(outcome.hasPassed() ? "passed: " : "FAILED: ", play.name));
        passed += outcome.hasPassed() ? 1 : 0;
    }
    reportCoverage(*program, trials.fired());
    print(concat(passed, " of ", counted(files.size(), "play file"), " passed."));
    return passed == files.size() ? Status::Ok : Status::Failed;
}

}  // namespace loopgraph::cli
