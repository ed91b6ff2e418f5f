#include "editor/tools/cli/run_command.hpp"

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/terminal.hpp"

namespace loopgraph::cli {
namespace {

std::string hexOf(std::uint64_t number) {
    std::string digits(16, '0');
    for (auto digit = digits.rbegin(); number != 0; number /= 16) *digit++ = "0123456789abcdef"[number % 16];
    return digits;
}

}  // namespace

Status RunCommand::execute() const {
    const std::shared_ptr<const Program> program = loadProgram(game);
    if (!program) return Status::Failed;
    const Play lines = play ? loadPlay(*play, *program) : Play();

    RunReporter reporter(game, trace);
    Terminal terminal;
    RunOptions options = optionsFor(lines);
    options.seed = seed.value_or(options.seed);
    options.files = std::make_shared<GameFolder>(game);
    options.runBodies = !noScripts;
    options.observers = {&reporter};
    if (!play) options.observers.push_back(&terminal);
    Run run(program, std::move(options));

    const bool passed = play ? playThrough(lines, run) : terminal.play(run);
    if (hash) print(concat("hash ", hexOf(run.hash())));
    return passed && !run.halt() ? Status::Ok : Status::Failed;
}

}  // namespace loopgraph::cli
