// Turns the arguments into a command.

#include "core/arguments/argument_parser.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/templates/templates.hpp"

namespace loopgraph::cli {
namespace {

void addOptions(ArgumentParser& parser, NewCommand& command) {
    std::vector<std::string> names;
    std::string list = "Templates:";
    for (const GameTemplate& each : gameTemplates()) {
        names.emplace_back(each.name);
        list += concat("\n  ", each.name, std::string(12 - each.name.size(), ' '), each.description);
    }
    parser.addText("FOLDER", command.folder, "Where the game goes; it is named after the folder",
                   Occurs::Required);
    parser.addChoice("--template", command.templateName, names,
                     concat("What to start from; ", command.templateName, " by default"));
    parser.addFlag("--cpp", command.cpp, "Also write a C++ program that plays it, built with CMake");
    parser.setFooter(list);
}

void addOptions(ArgumentParser& parser, AddLoopCommand& command) {
    parser.addGame(command.game);
    parser.addText("NAME", command.name, "The new loop's id", Occurs::Required);
    parser.addFlag("--lua", command.lua, "Give it a Lua script, NAME.lua; the default");
    parser.addFlag("--cpp", command.cpp, "Give it a C++ body");
    parser.forbidTogether("--cpp", "--lua");
}

void addOptions(ArgumentParser& parser, RunCommand& command) {
    parser.addGame(command.game);
    parser.addText("--play FILE", command.play, "Run this play file; - is standard input");
    parser.addFlag("--trace", command.trace, "Print a line for each thing that happens");
    parser.addFlag("--no-scripts", command.noScripts, "Run the graph alone, without the loops' bodies");
    parser.addNumber<std::uint64_t>("--seed", command.seed, 0, UINT64_MAX, "a whole number, 0 or more",
                                    "The random seed; by default the play file's, or 0");
    parser.addFlag("--hash", command.hash, "End with a hash of the final state");
}

void addBudget(ArgumentParser& parser, CheckOptions& budget) {
    parser.addNumber<double>("--seconds", budget.seconds, 0, 1e9, "a number of seconds, 0 or more",
                             "The most time to search for; 10 by default");
    parser.addNumber<std::size_t>("--memory", budget.memoryMiB, 1, 1U << 30U,
                                  "a whole number of MiB, 1 or more",
                                  "The most memory to search with, in MiB; 2048 by default");
}

void addOptions(ArgumentParser& parser, CheckCommand& command) {
    parser.addGame(command.game);
    parser.addFlag("--json", command.json, "Print the findings as JSON");
    addBudget(parser, command.budget);
}

void addOptions(ArgumentParser& parser, CoverCommand& command) {
    parser.addGame(command.game);
    parser.addText("-o,--output FOLDER", command.folder,
                   "Where the play files go, such as tests beside the game", Occurs::Required);
    addBudget(parser, command.budget);
}

void addOptions(ArgumentParser& parser, TestCommand& command) {
    parser.addGame(command.game);
    parser.addList("PLAY", command.plays, "Play files; by default tests/*.play beside the game");
    parser.addFlag("--no-scripts", command.noScripts, "Run the graph alone, as the files of `cover` need");
}

void addOptions(ArgumentParser& parser, LayoutCommand& command) {
    parser.addGame(command.game);
    parser.addFlag("--keep", command.keep, "Place only the loops that have no position");
}

void addOptions(ArgumentParser& parser, ImportCommand& command) {
    parser.addText("FILE", command.file, "A Graphviz (.dot, .gv) or Mermaid (.mmd, .mermaid, .md) diagram",
                   Occurs::Required);
    parser.addText("-o,--output GAME", command.game, "The game file to write", Occurs::Required);
    parser.addFlag("--force", command.force, "Replace that file if it is there");
}

void addOptions(ArgumentParser& parser, ExportCommand& command) {
    parser.addGame(command.game);
    parser.addText("-o,--output FILE", command.file, "The file to write: .svg, .png, .pdf, .dot or .mmd",
                   Occurs::Required);
    parser.addNumber<double>("--scale", command.scale, 0.01, 16, "a number from 0.01 to 16",
                             "A PNG's pixels for each of the canvas's; 1 by default");
    parser.addFlag("--dark", command.dark, "Paint a picture in the dark theme");
    parser.addFlag("--legend", command.legend, "Add a legend below a picture");
    parser.addFlag("--force", command.force, "Replace that file if it is there");
}

void addOptions(ArgumentParser& parser, PackCommand& command) {
    pack::PackOptions& options = command.options;
    parser.addGame(options.game);
    parser.addText("-o,--output FOLDER", options.folder, "The folder to make; FOLDER/play plays the game",
                   Occurs::Required);
    parser.addText("--player PROGRAM", options.player,
                   "A C++ game's own program, in place of loopgraph-player");
    parser.addList("--include PATTERN", options.include,
                   "Also pack these files of the game's folder, such as 'art/*'");
    parser.addList("--exclude PATTERN", options.exclude,
                   "Leave these files out, even if the game seems to use them");
    parser.addFlag("--force", options.replace, "Replace the folder if it is an earlier pack");
}

void addOptions(ArgumentParser& parser, FmtCommand& command) {
    parser.addGame(command.game);
    parser.addFlag("--check", command.onlyCheck, "Write nothing, and exit with 1 if the file would change");
}

void addOptions(ArgumentParser& parser, MergeCommand& command) {
    parser.addText("BASE", command.base, "The game that both sides started from", Occurs::Required);
    parser.addText("OURS", command.ours, "Our version, which the result replaces", Occurs::Required);
    parser.addText("THEIRS", command.theirs, "Their version", Occurs::Required);
}

Status execute(int argc, char** argv) {
    ArgumentParser parser("loopgraph", "Makes, plays, checks and tests games that are graphs of loops.");
    std::function<Status()> chosen;
    const auto add = [&]<class Command>(Command defaults, const char* name, const char* description) {
        const auto command = std::make_shared<Command>(std::move(defaults));
        ArgumentParser arguments = parser.addCommand(
            name, description, [&chosen, command] { chosen = [command] { return command->execute(); }; });
        addOptions(arguments, *command);
    };
    add(NewCommand(), "new", "Make a new game, with a play file that tests it");
    add(AddLoopCommand(), "add-loop", "Add a loop to a game, with a script that has the hooks in place");
    add(RunCommand(), "run", "Play a game in the terminal, or run a play file on it");
    add(CheckCommand(), "check", "Find what is wrong with a game, in its file and in every possible play");
    add(CoverCommand(), "cover", "Write play files that together fire every transition that can fire");
    add(TestCommand(), "test", "Run a game's play files, and list the transitions that none fired");
    add(LayoutCommand(), "layout", "Arrange a game's loops, and save their positions");
    add(ImportCommand(), "import", "Make a game of a Graphviz or Mermaid diagram");
    add(ExportCommand(), "export", "Write a game's graph as a picture, or for Graphviz or Mermaid");
    add(PackCommand(), "pack", "Make a folder that plays a game on a Linux machine without loopgraph");
    add(FmtCommand(), "fmt", "Rewrite a game file in canonical form");
    add(MergeCommand(), "merge", "Merge two versions of a game by structure, as a merge driver for git");
    const std::optional<Status> status = parser.parse(argc, argv);
    return status ? *status : chosen();
}

}  // namespace
}  // namespace loopgraph::cli

int main(int argc, char** argv) {
    using namespace loopgraph::cli;
    return runProgram("loopgraph", [&] { return execute(argc, argv); });
}
