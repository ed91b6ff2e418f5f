// Turns the arguments into a play.

#include "core/arguments/argument_parser.hpp"
#include "core/disk/game_file.hpp"
#include "loopgraph/player.hpp"
#include "player/program/player.hpp"

namespace loopgraph {
namespace {

using namespace cli;

void addOptions(ArgumentParser& parser, PlayerOptions& options) {
    parser.addGame(options.game);
    parser.addFlag("--full-screen", options.fullScreen,
                   "Start on the whole screen; F11 and Alt+Enter switch");
    parser.addFlag("--trace", options.trace, "Print a line for each thing that happens");
    parser.addFlag("--hints", options.hints, "Show the variables, and where each button and key leads");
    parser.addFlag("--no-scripts", options.noScripts, "Show every loop's card, and run no body");
    parser.addNumber<std::uint64_t>("--seed", options.seed, 0, UINT64_MAX, "a whole number, 0 or more",
                                    "The random seed; by default a new one, or the play file's");
    parser.addText("--record FILE", options.record, "Write the run as a play file, while it goes on");
    parser.addText("--play FILE", options.play,
                   "Play this file back, and leave the save alone; - is standard input");
    parser.addNumber<double>("--seconds", options.seconds, 0, 2e6, "a number of seconds, from 0 to 2000000",
                             "Quit that long after the first frame");
    parser.addNumber<std::int64_t>("--frames", options.frames, 1, INT64_MAX, "a whole number, 1 or more",
                                   "Quit after that many frames");
    parser.addText("--screenshot FILE", options.screenshot, "Save the last frame as a PNG on quitting");
    parser.addFlag("--force", options.force, "Let --record and --screenshot replace any file");
    parser.addFlag("--test", options.test, "Open no window, and run tests/*.play or the file of --play");
    parser.addFlag("--stats", options.stats, "End with a line of JSON: steps, frames and seconds");
}

Status execute(int argc, char** argv, PlayerOptions options) {
    ArgumentParser parser(playerName, "Plays a game in a window.", argc, argv);
    addOptions(parser, options);
    if (const auto status = parser.parse()) return *status;
    options.game = findGameFile(options.game);
    if (!options.test) return playInWindow(options);
    const std::vector<std::string> plays =
        options.play ? std::vector{*options.play} : std::vector<std::string>();
    return runTests(options.game, plays, options.bodies, !options.noScripts);
}

}  // namespace

int runPlayer(int argc, char** argv, const Bodies& bodies, const std::string& game) {
    return runProgram(playerName, [&] { return execute(argc, argv, {.game = game, .bodies = bodies}); });
}

}  // namespace loopgraph
