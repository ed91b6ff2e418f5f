#include "core/console/console.hpp"

#include <algorithm>

#include "core/disk/game_file.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/platform/platform.hpp"
#include "core/session/test_runner.hpp"

namespace loopgraph::cli {
namespace {

std::string printableLine(std::string_view line) {
    std::string whole = concat(line, "\n");
    // A game's text must not be able to give orders to the terminal.
    const auto isControl = [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; };
    std::ranges::replace_if(whole, isControl, ' ');
    return whole;
}

void printCoverage(const Program& program, const std::vector<bool>& fired) {
    for (TransitionId rule = 0; rule < fired.size(); ++rule) {
        if (fired[rule]) continue;
        print(concat("never fired: ", describe(program.game, program.places[rule]), ": ",
                     describeEffect(program.transition(rule))));
    }
    print(concat(std::ranges::count(fired, true), " of ", counted(fired.size(), "transition"), " fired."));
}

}  // namespace

int runProgram(std::string_view name, const std::function<Status()>& work) {
    platform().surviveFailedWrites();
    try {
        const Status status = work();
        flushOutput();
        return static_cast<int>(status);
    } catch (const GameHasErrors& errors) {
        printMessage(errors.what());
        return static_cast<int>(Status::Failed);
    } catch (const std::bad_alloc&) {
        printMessage(concat(name, ": There is not enough memory."));
    } catch (const std::exception& error) {
        printMessage(error.what());
    }
    return static_cast<int>(Status::Refused);
}

void print(std::string_view line) {
    platform().print(printableLine(line), false);
}

void flushOutput() {
    platform().print("", true);
}

void printPrompt(std::string_view prompt) {
    platform().print(prompt, false);
}

void printMessage(std::string_view line) {
    platform().printError(printableLine(line));
}

std::string describeIn(const std::string& path, const Game& game, const GameFinding& finding) {
    return concat(path, ": ", describe(game, finding));
}

Status reportFailures(const std::string& name, const std::optional<Halt>& halt,
                      const std::optional<std::string>& playbackFailure) {
    if (halt) printMessage(concat(name, ": error: ", halt->message, " [", halt->code, "]"));
    if (playbackFailure) printMessage(*playbackFailure);
    return halt || playbackFailure ? Status::Failed : Status::Ok;
}

Status runTests(const std::string& game, const std::vector<std::string>& playFiles, const Bodies& bodies,
                bool runBodies) {
    const LoadedGame loaded = loadForPlaying(game, printMessage);
    std::vector<Play> plays;
    for (const std::string& path : playFiles.empty() ? playFilesOf(loaded.path) : playFiles)
        plays.push_back(loadPlay(path, *loaded.program));
    if (plays.empty())
        throw FileError(concat(loaded.path, ": There is no play file `tests/*.play` beside the game."));

    TestRunner runner(loaded, {.bodies = bodies, .runBodies = runBodies, .onWarning = printMessage});
    std::size_t passed = 0;
    for (const Play& play : plays) {
        const TestResult result = runner.run(play);
        reportFailures(play.name, result.halt, result.failure);
        print(concat(result.hasPassed() ? "passed: " : "FAILED: ", play.name));
        passed += result.hasPassed() ? 1 : 0;
    }
    printCoverage(*loaded.program, runner.fired());
    print(concat(passed, " of ", counted(plays.size(), "play file"), " passed."));
    return passed == plays.size() ? Status::Ok : Status::Failed;
}

}  // namespace loopgraph::cli
