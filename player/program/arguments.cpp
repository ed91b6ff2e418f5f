// Turns the arguments into a play. CLI11 is slow to compile, so no other file of the player includes it.

#include "core/console/arguments.hpp"

#include <sstream>

#include "core/model/version.hpp"
#include "loopgraph/player.hpp"
#include "player/program/player.hpp"

namespace loopgraph {
namespace {

using namespace cli;

void addOptions(CLI::App& app, PlayerOptions& options) {
    const auto addFile = [&](const std::string& name, std::optional<std::string>& target,
                             const std::string& help) {
        app.add_option_function<std::string>(
               name, [&target](const std::string& path) { target = path; }, help)
            ->type_name("FILE");
    };
    app.set_version_flag("--version", concat(playerName, " ", version()));
    addGame(app, options.game)->required(options.game.empty());
    app.add_flag("--full-screen", options.fullScreen, "Start on the whole screen; F11 and Alt+Enter switch");
    app.add_flag("--trace", options.trace, "Print a line for each thing that happens");
    app.add_flag("--no-scripts", options.noScripts, "Show every loop's card, and run no body");
    addNumber<std::uint64_t>(app, "--seed", options.seed, 0, UINT64_MAX, "a whole number, 0 or more",
                             "The random seed; by default a new one, or the play file's");
    addFile("--record", options.record, "Write the run as a play file, while it goes on");
    addFile("--play", options.play, "Play this file back, and leave the save alone; - is standard input");
    addNumber<double>(app, "--seconds", options.seconds, 0, 2e6, "a number of seconds, from 0 to 2000000",
                      "Quit that long after the first frame");
    addNumber<std::int64_t>(app, "--frames", options.frames, 1, INT64_MAX, "a whole number, 1 or more",
                            "Quit after that many frames");
    addFile("--screenshot", options.screenshot, "Save the last frame as a PNG on quitting");
    app.add_flag("--force", options.force, "Let --record and --screenshot replace any file");
    app.add_flag("--test", options.test, "Open no window, and run tests/*.play or the file of --play");
    app.add_flag("--stats", options.stats, "End with a line of JSON: steps, frames and seconds");
}

Status execute(int argc, char** argv, PlayerOptions options) {
    CLI::App app("Plays a game in a window.", playerName);
    addOptions(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream answer;
        app.exit(request, answer);
        print(trimmed(answer.str()));
        return Status::Ok;
    } catch (const CLI::ParseError& error) {
        tell(concat(playerName, ": ", error.what(), "\nSee `", playerName, " --help`."));
        return Status::Refused;
    }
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
