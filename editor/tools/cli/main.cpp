#include <algorithm>
#include <array>

#include "editor/tools/cli/commands.hpp"

namespace loopgraph::cli {
namespace {

struct Subcommand {
    std::string_view name;
    Status (*run)(ArgumentParser& parser);
    const char* description;
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"new", newCommand, "Make a new game, with a play file that tests it"},
    {"add-loop", addLoopCommand, "Add a loop to a game, with a script that has the hooks in place"},
    {"run", runCommand, "Play a game in the terminal, or run a play file on it"},
    {"check", checkCommand, "Find what is wrong with a game, in its file and in every possible play"},
    {"reach", reachCommand, "Find a play that makes an expression true, or prove that there is none"},
    {"cover", coverCommand, "Write play files that together fire every transition that can fire"},
    {"test", testCommand, "Run a game's play files, and list the transitions that none fired"},
    {"layout", layoutCommand, "Arrange a game's loops, and save their positions"},
    {"import", importCommand, "Make a game of a Graphviz or Mermaid diagram"},
    {"export", exportCommand,
     "Write a game's graph as a picture, as a page that plays it, or for Graphviz or Mermaid"},
    {"pack", packCommand, "Make a web page, or a folder for Linux, that plays a game without loopgraph"},
    {"fmt", fmtCommand, "Rewrite a game file in canonical form"},
    {"merge", mergeCommand, "Merge two versions of a game by structure, as a merge driver for git"},
});

Status execute(int argc, char** argv) {
    ArgumentParser parser("loopgraph", "Makes, plays, checks and tests games that are graphs of loops.", argc,
                          argv);
    std::vector<ArgumentParser> parsers;
    parsers.reserve(subcommands.size());
    for (const Subcommand& each : subcommands)
        parsers.push_back(parser.addCommand(std::string(each.name), each.description));
    for (int i = 1; i < argc; ++i) {
        const auto* named = std::ranges::find(subcommands, argv[i], &Subcommand::name);
        if (named != subcommands.end()) return named->run(parsers[named - subcommands.begin()]);
    }
    // Without a command, there is only help to give.
    return parser.parse().value_or(Status::Refused);
}

}  // namespace
}  // namespace loopgraph::cli

int main(int argc, char** argv) {
    using namespace loopgraph::cli;
    return runProgram("loopgraph", [&] { return execute(argc, argv); });
}
