#include "editor/cli/test_command.hpp"

#include <algorithm>

#include "core/disk/game_file.hpp"
#include "core/model/describe.hpp"
#include "core/model/text.hpp"
#include "core/screen/production.hpp"

namespace loopgraph::cli {
namespace {

/// Notes the transitions that fire, over any number of runs.
class Coverage final : public RunObserver {
public:
    explicit Coverage(const Program& program) : program_(program), fired_(program.rules.size()) {}

    void happened(const Happening& happening) override {
        if (happening.kind == Happening::Kind::Fire) fired_[happening.rule] = true;
    }

    void report() const {
        for (RuleId rule = 0; rule < fired_.size(); ++rule) {
            if (fired_[rule]) continue;
            print(concat("never fired: ", describe(program_.game, program_.places[rule]), ": ",
                         describeEffect(program_.transition(rule))));
        }
        print(concat(std::ranges::count(fired_, true), " of ", counted(fired_.size(), "transition"),
                     " fired."));
    }

private:
    const Program& program_;
    std::vector<bool> fired_;
};

/// Each step is drawn as the player would draw it, so that a body's faults in drawing show too.
bool passes(const std::shared_ptr<const Program>& program, const TestCommand& command, const Play& play,
            Coverage& coverage) {
    RunReporter reporter(play.name, false);
    RunOptions options = optionsFor(play);
    options.files = std::make_shared<GameFolder>(command.game);
    options.runBodies = !command.noScripts;
    options.observers = {&reporter, &coverage};
    Production production(program, std::move(options), Director::Closing::Window);
    Run& run = production.run;
    return playThrough(play, run, [&] { production.director.compose(run, 1, Microseconds(0)); }) &&
           !run.halt();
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

    Coverage coverage(*program);
    std::size_t passed = 0;
    for (const Play& play : files) {
        const bool ok = passes(program, *this, play, coverage);
        print(concat(ok ? "passed: " : "FAILED: ", play.name));
        passed += ok ? 1 : 0;
    }
    coverage.report();
    print(concat(passed, " of ", counted(files.size(), "play file"), " passed."));
    return passed == files.size() ? Status::Ok : Status::Failed;
}

}  // namespace loopgraph::cli
