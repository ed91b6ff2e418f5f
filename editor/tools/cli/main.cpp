// Turns the arguments into a command. CLI11 is slow to compile, so no other file includes it.

#include <sstream>

#include <CLI/CLI.hpp>

#include "core/console/arguments.hpp"
#include "core/model/text.hpp"
#include "core/model/version.hpp"
#include "editor/tools/cli/add_loop_command.hpp"
#include "editor/tools/cli/check_command.hpp"
#include "editor/tools/cli/export_command.hpp"
#include "editor/tools/cli/fmt_command.hpp"
#include "editor/tools/cli/import_command.hpp"
#include "editor/tools/cli/layout_command.hpp"
#include "editor/tools/cli/merge_command.hpp"
#include "editor/tools/cli/new_command.hpp"
#include "editor/tools/cli/pack_command.hpp"
#include "editor/tools/cli/run_command.hpp"
#include "editor/tools/cli/test_command.hpp"
#include "editor/tools/templates/templates.hpp"

namespace loopgraph::cli {
namespace {

void addOptions(CLI::App& app, RunCommand& command) {
    addGame(app, command.game);
    const auto setPlay = [&command](const std::string& path) { command.play = path; };
    app.add_option_function<std::string>("--play", setPlay, "Run this play file; - is standard input")
        ->type_name("FILE");
    app.add_flag("--trace", command.trace, "Print a line for each thing that happens");
    app.add_flag("--no-scripts", command.noScripts, "Run the graph alone, without the loops' bodies");
    addNumber<std::uint64_t>(app, "--seed", command.seed, 0, UINT64_MAX, "a whole number, 0 or more",
                             "The random seed; by default the play file's, or 0");
    app.add_flag("--hash", command.hash, "End with a hash of the final state");
}

void addBudget(CLI::App& app, CheckOptions& budget) {
    addNumber<double>(app, "--seconds", budget.seconds, 0, 1e9, "a number of seconds, 0 or more",
                      "The most time to search for; 10 by default");
    addNumber<std::size_t>(app, "--memory", budget.memoryMiB, 1, 1U << 30U,
                           "a whole number of MiB, 1 or more",
                           "The most memory to search with, in MiB; 2048 by default");
}

void addOptions(CLI::App& app, CheckCommand& command) {
    addGame(app, command.game);
    app.add_flag("--json", command.json, "Print the findings as JSON");
    addBudget(app, command.budget);
}

void addOptions(CLI::App& app, CoverCommand& command) {
    addGame(app, command.game);
    app.add_option("-o,--output", command.folder, "Where the play files go, such as tests beside the game")
        ->type_name("FOLDER")
        ->required();
    addBudget(app, command.budget);
}

void addOptions(CLI::App& app, TestCommand& command) {
    addGame(app, command.game);
    app.add_option("PLAY", command.plays, "Play files; by default tests/*.play beside the game")
        ->type_name("");
    app.add_flag("--no-scripts", command.noScripts, "Run the graph alone, as the files of `cover` need");
}

void addOptions(CLI::App& app, FmtCommand& command) {
    addGame(app, command.game);
    app.add_flag("--check", command.onlyCheck, "Write nothing, and exit with 1 if the file would change");
}

void addOptions(CLI::App& app, MergeCommand& command) {
    app.add_option("BASE", command.base, "The game that both sides started from")->type_name("")->required();
    app.add_option("OURS", command.ours, "Our version, which the result replaces")->type_name("")->required();
    app.add_option("THEIRS", command.theirs, "Their version")->type_name("")->required();
}

void addOptions(CLI::App& app, LayoutCommand& command) {
    addGame(app, command.game);
    app.add_flag("--keep", command.keep, "Place only the loops that have no position");
}

void addOptions(CLI::App& app, ImportCommand& command) {
    app.add_option("FILE", command.file, "A Graphviz (.dot, .gv) or Mermaid (.mmd, .mermaid, .md) diagram")
        ->type_name("")
        ->required();
    app.add_option("-o,--output", command.game, "The game file to write")->type_name("GAME")->required();
    app.add_flag("--force", command.force, "Replace that file if it is there");
}

void addOptions(CLI::App& app, ExportCommand& command) {
    addGame(app, command.game);
    app.add_option("-o,--output", command.file, "The file to write: .svg, .png, .pdf, .dot or .mmd")
        ->type_name("FILE")
        ->required();
    addNumber<double>(app, "--scale", command.scale, 0.01, 16, "a number from 0.01 to 16",
                      "A PNG's pixels for each of the canvas's; 1 by default");
    app.add_flag("--dark", command.dark, "Paint a picture in the dark theme");
    app.add_flag("--force", command.force, "Replace that file if it is there");
}

void addOptions(CLI::App& app, PackCommand& command) {
    pack::PackOptions& options = command.options;
    addGame(app, options.game);
    app.add_option("-o,--output", options.folder, "The folder to make; FOLDER/play plays the game")
        ->type_name("FOLDER")
        ->required();
    app.add_option("--player", options.player, "A C++ game's own program, in place of loopgraph-player")
        ->type_name("PROGRAM");
    const auto addPatterns = [&](const char* name, std::vector<std::string>& patterns, const char* help) {
        app.add_option(name, patterns, help)->type_name("PATTERN")->allow_extra_args(false);
    };
    addPatterns("--include", options.include, "Also pack these files of the game's folder, such as 'art/*'");
    addPatterns("--exclude", options.exclude, "Leave these files out, even if the game seems to use them");
    app.add_flag("--force", options.replace, "Replace the folder if it is an earlier pack");
}

void addOptions(CLI::App& app, NewCommand& command) {
    std::vector<std::string> names;
    std::string list = "Templates:";
    for (const GameTemplate& each : gameTemplates()) {
        names.emplace_back(each.name);
        list += concat("\n  ", each.name, ": ", each.description);
    }
    app.add_option("FOLDER", command.folder, "Where the game goes; it is named after the folder")
        ->type_name("")
        ->required();
    app.add_option("--template", command.templateName,
                   concat("What to start from; ", command.templateName, " by default"))
        ->check(CLI::IsMember(names).description(""))
        ->type_name("NAME");
    app.add_flag("--cpp", command.cpp, "Also write a C++ program that plays it, built with CMake");
    app.footer(list);
}

void addOptions(CLI::App& app, AddLoopCommand& command) {
    addGame(app, command.game);
    app.add_option("NAME", command.name, "The new loop's id")->type_name("")->required();
    auto* lua = app.add_flag("--lua")->description("Give it a Lua script, NAME.lua; the default");
    app.add_flag("--cpp", command.cpp, "Give it a C++ body, in a game that `new --cpp` made")->excludes(lua);
}

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", concat("loopgraph ", version()));
        app_.require_subcommand(0, 1);
        add<NewCommand>("new", "Make a new game, with a play file that tests it");
        add<AddLoopCommand>("add-loop", "Add a loop to a game, with a script that has the hooks in place");
        add<RunCommand>("run", "Play a game in the terminal, or run a play file on it");
        add<CheckCommand>("check", "Find what is wrong with a game, in its file and in every possible play");
        add<CoverCommand>("cover", "Write play files that together fire every transition that can fire");
        add<TestCommand>("test", "Run a game's play files, and list the transitions that none fired");
        add<LayoutCommand>("layout", "Arrange a game's loops, and save their positions");
        add<ImportCommand>("import", "Make a game of a Graphviz or Mermaid diagram");
        add<ExportCommand>("export", "Write a game's graph as a picture, or for Graphviz or Mermaid");
        add<PackCommand>("pack", "Make a folder that plays a game on a Linux machine without loopgraph");
        add<FmtCommand>("fmt", "Rewrite a game file in canonical form");
        add<MergeCommand>("merge", "Merge two versions of a game by structure, as a merge driver for git");
    }

    Status execute(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream answer;
            app_.exit(request, answer);
            print(trimmed(answer.str()));
            return Status::Ok;
        } catch (const CLI::ParseError& error) {
            tell(explain(error));
            return Status::Refused;
        }
        if (chosen_) return chosen_();
        tell(trimmed(app_.help()));
        return Status::Refused;
    }

private:
    template <class Command>
    void add(const std::string& name, const std::string& description) {
        const auto command = std::make_shared<Command>();
        CLI::App& subcommand = *app_.add_subcommand(name, description)->group("Commands");
        addOptions(subcommand, *command);
        subcommand.callback([this, command] { chosen_ = [command] { return command->execute(); }; });
        names_.push_back(subcommand.get_name());
    }

    std::string explain(const CLI::ParseError& error) const {
        const std::vector<CLI::App*> given = app_.get_subcommands();
        const std::string call = given.empty() ? "loopgraph" : concat("loopgraph ", given[0]->get_name());
        const std::vector<std::string> extras = app_.remaining();
        const bool isUnknownCommand = given.empty() && !extras.empty() && !extras[0].starts_with('-');
        const std::string cause = isUnknownCommand ? concat(cited(extras[0]), " is no command.",
                                                            didYouMean(nearest(extras[0], names_)))
                                                   : error.what();
        return concat(call, ": ", cause, "\nSee `", call, " --help`.");
    }

    CLI::App app_{"Makes, plays, checks and tests games that are graphs of loops.", "loopgraph"};
    std::vector<std::string_view> names_;
    std::function<Status()> chosen_;
};

}  // namespace
}  // namespace loopgraph::cli

int main(int argc, char** argv) {
    using namespace loopgraph::cli;
    return runProgram("loopgraph", [&] { return CommandLine().execute(argc, argv); });
}
