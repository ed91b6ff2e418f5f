#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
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
    const LoadedGame loaded = loadForPlaying(game, printMessage);
    Terminal terminal;
    SessionOptions options{.seed = seed, .runBodies = !noScripts, .onWarning = printMessage};
    if (trace) options.onTrace = print;
    if (play) {
        options.play = loadPlay(*play, *loaded.program);
    } else {
        options.observers = {&terminal};
    }
    Session session(loaded, std::move(options));

    const bool typedLinesPassed = play || terminal.play(session);
    while (session.step()) {
    }
    const Status status = reportFailures(game, session.run().halt(), session.playbackFailure());
    if (hash) print(concat("hash ", hexOf(session.run().hash())));
    return typedLinesPassed ? status : Status::Failed;
}

}  // namespace loopgraph::cli
