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

Status runCommand(ArgumentParser& parser) {
    std::string game;
    std::optional<std::string> play;  // Without one, the game is played in the terminal.
    std::optional<std::uint64_t> seed;
    bool trace = false;
    bool noScripts = false;
    bool hash = false;
    parser.addGame(game);
    parser.addText("--play FILE", play, "Run this play file; - is standard input");
    parser.addFlag("--trace", trace, "Print a line for each thing that happens");
    parser.addFlag("--no-scripts", noScripts, "Run the graph alone, without the loops' bodies");
    parser.addNumber<std::uint64_t>("--seed", seed, 0, UINT64_MAX, "a whole number, 0 or more",
                                    "The random seed; by default the play file's, or 0");
    parser.addFlag("--hash", hash, "End with a hash of the final state");
    if (const auto status = parser.parse()) return *status;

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

Status testCommand(ArgumentParser& parser) {
    std::string game;
    std::vector<std::string> plays;
    bool noScripts = false;
    parser.addGame(game);
    parser.addList("PLAY", plays, "Play files; by default tests/*.play beside the game");
    parser.addFlag("--no-scripts", noScripts, "Run the graph alone, as the files of `cover` need");
    if (const auto status = parser.parse()) return *status;

    return runTests(game, plays, {}, !noScripts);
}

}  // namespace loopgraph::cli
