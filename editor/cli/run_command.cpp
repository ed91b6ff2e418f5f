#include "editor/cli/run_command.hpp"

#include <iostream>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"
#include "core/play/playback.hpp"

namespace loopgraph::cli {
namespace {

std::string hexOf(std::uint64_t number) {
    std::string digits(16, '0');
    for (auto digit = digits.rbegin(); number != 0; number /= 16) *digit++ = "0123456789abcdef"[number % 16];
    return digits;
}

class Narrator final : public RunObserver {
    void happened(const Happening& happening) override {
        if (happening.kind == Happening::Kind::Say) print(happening.text);
    }
};

void playInTerminal(Run& run) {
    run.step();
    for (std::string line; run.isRunning() && std::getline(std::cin, line);) {
        run.queue(Input::command(line));
        run.step();
        if (run.wantsStep()) run.step();
        flushOutput();
    }
    run.quit();
}

}  // namespace

Status RunCommand::execute() const {
    const std::shared_ptr<const Program> program = loadProgram(game);
    if (!program) return Status::Failed;
    const Play lines =
        play ? readPlay(*play == "-" ? readStandardInput() : readSource(*play), *program) : Play();

    RunReporter reporter(game, trace);
    Narrator narrator;
    RunOptions options{.seed = seed.value_or(lines.seed.value_or(0)),
                       .saved = lines.saved,
                       .runBodies = !noScripts,
                       .observers = {&reporter}};
    if (!play) options.observers.push_back(&narrator);
    Run run(program, std::move(options));
    Playback playback(lines, run);
    playback.finish();
    if (!play) playInTerminal(run);

    if (playback.failure()) tell(*playback.failure());
    if (hash) print(concat("hash ", hexOf(run.hash())));
    return playback.failure() || run.halt() ? Status::Failed : Status::Ok;
}

}  // namespace loopgraph::cli
