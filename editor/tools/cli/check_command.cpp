#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <map>

#include <unistd.h>

#include "core/check/check.hpp"
#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/json_writer.hpp"
#include "core/model/describe.hpp"
#include "core/model/expression.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"

namespace loopgraph::cli {
namespace {

/// Calls `search(const CheckOptions&)`, with a progress line if standard error is a terminal.
template <class Search>
auto withProgress(CheckOptions options, Search&& search) {
    bool isShown = false;
    if (isatty(STDERR_FILENO) == 1) {
        options.progress = [&](double seconds) {
            std::fprintf(stderr, "\rSearching: %.1f s\x1b[K", seconds);
            isShown = true;
        };
    }
    auto result = search(options);
    if (isShown) std::fputs("\r\x1b[K", stderr);
    return result;
}

std::string findingJson(const Game& game, const CheckFinding& finding) {
    JsonObject json;
    json.addText("code", wordFor(finding.code));
    json.addText("severity", isError(finding.code) ? "error" : "warning");
    json.addText("message", finding.message);
    const Place& place = finding.place;
    if (place.hasOwner()) {
        json.add(place.kind == PlaceKind::Loop ? "loop" : "group", jsonString(ownerAt(game, place).id));
    }
    if (!finding.rule.empty()) json.addText("rule", finding.rule);
    if (place.transition) json.add("transition", concat(*place.transition));
    if (!finding.script.file.empty()) json.addText("file", finding.script.file);
    if (finding.script.line > 0) json.add("line", concat(finding.script.line));
    if (!finding.witness.empty()) json.add("witness", jsonString(finding.witness));
    return json.onOneLine();
}

void printJson(const Game& game, const CheckReport& report) {
    std::vector<std::string> items;
    items.reserve(report.findings.size());
    for (const CheckFinding& finding : report.findings) items.push_back(findingJson(game, finding));
    print(JsonObject()
              .add("complete", report.complete ? "true" : "false")
              .add("states", numberText(report.states))
              .add("findings", jsonList(items))
              .add("summary", jsonString(report.summary))
              .onOneLine());
}

void printWitness(std::string_view witness) {
    constexpr std::ptrdiff_t longestShown = 30;
    const std::ptrdiff_t lines = std::ranges::count(witness, '\n');
    if (lines > longestShown)
        return print(concat("  A play of ", lines, " lines shows it: --json prints that."));
    if (lines > 0) print("  This play shows it:");
    while (!witness.empty()) print(concat("    ", takeLine(witness)));
}

void printForPeople(const std::string& path, const Game& game, const CheckReport& report) {
    std::size_t errors = 0;
    std::size_t warnings = 0;
    std::map<std::size_t, std::size_t> findingsOfProblem;
    for (const CheckFinding& finding : report.findings) ++findingsOfProblem[finding.problem];
    const CheckFinding* shown = nullptr;
    for (const CheckFinding& finding : report.findings) {
        if (shown && shown->problem == finding.problem) continue;
        shown = &finding;
        print(describeIn(path, game, finding));
        printWitness(finding.witness);
        const std::size_t others = findingsOfProblem[finding.problem] - 1;
        if (others > 0)
            print(
                concat("  The same cause gives ", counted(others, "more finding"), ", which --json lists."));
        ++(isError(finding.code) ? errors : warnings);
    }
    const std::string tally =
        shown ? concat(counted(errors, "error"), ", ", counted(warnings, "warning"), ". ") : "";
    print(concat(path, ": ", tally, report.summary));
}

constexpr std::string_view coverMark = "# Written by `loopgraph cover`, which replaces this file.\n";

std::string coverFile(const std::string& folder, std::size_t number) {
    return (std::filesystem::path(folder) / concat("cover-", number, ".play")).string();
}

/// Replaces what an earlier run has written, and nothing else.
void writePlays(const std::string& folder, const std::vector<GeneratedPlay>& plays) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw FileError(concat(folder, ": The folder cannot be made: ", error.message(), "."));
    const auto exists = [&](std::size_t number) {
        return std::filesystem::exists(coverFile(folder, number), error);
    };
    const auto isOurs = [&](std::size_t number) {
        return exists(number) && readSource(coverFile(folder, number)).text().starts_with(coverMark);
    };
    for (std::size_t number = 1; number <= plays.size(); ++number) {
        if (!exists(number) || isOurs(number)) continue;
        throw FileError(
            concat(coverFile(folder, number), ": `cover` did not write this file, and will not replace it."));
    }
    for (std::size_t i = 0; i < plays.size(); ++i) {
        writeAtomically(coverFile(folder, i + 1), concat(coverMark, plays[i].text));
        print(concat("wrote ", coverFile(folder, i + 1),
                     plays[i].halts ? ", which halts with a run-time error" : ""));
    }
    for (std::size_t stale = plays.size() + 1; isOurs(stale); ++stale) {
        std::filesystem::remove(coverFile(folder, stale), error);
    }
}

void addBudget(ArgumentParser& parser, CheckOptions& budget) {
    parser.addNumber<double>("--seconds", budget.seconds, 0, 1e9, "a number of seconds, 0 or more",
                             "The most time to search for; 10 by default");
    parser.addNumber<std::size_t>("--memory", budget.memoryMiB, 1, 1U << 30U,
                                  "a whole number of MiB, 1 or more",
                                  "The most memory to search with, in MiB; 2048 by default");
}

}  // namespace

Status checkCommand(ArgumentParser& parser) {
    std::string game;
    bool json = false;
    CheckOptions budget;
    parser.addGame(game);
    parser.addFlag("--json", json, "Print the findings as JSON");
    addBudget(parser, budget);
    if (const auto status = parser.parse()) return *status;

    const Game loaded = loadGame(game);
    const CheckReport report = withProgress(
        budget, [&](const CheckOptions& options) { return check(loaded, GameFolder(game), options); });
    if (json) {
        printJson(loaded, report);
    } else {
        printForPeople(game, loaded, report);
    }
    return std::ranges::any_of(report.findings, isError, &GameFinding::code) ? Status::Failed : Status::Ok;
}

Status reachCommand(ArgumentParser& parser) {
    std::string game;
    std::string expression;
    bool json = false;
    CheckOptions budget;
    parser.addGame(game);
    parser.addText("EXPRESSION", expression, "What should be true, such as 'at(vault) and not key'",
                   Occurs::Required);
    parser.addFlag("--json", json, "Print the answer as JSON");
    addBudget(parser, budget);
    if (const auto status = parser.parse()) return *status;

    const std::shared_ptr<const Program> program = loadForPlaying(game, printMessage).program;
    Reachability answer;
    try {
        answer = withProgress(
            budget, [&](const CheckOptions& options) { return reach(program->game, expression, options); });
    } catch (const ExpressionError& error) {
        throw FileError(concat(cited(expression), ": ", error.what()));
    }
    const bool isReachable = answer.isReachable.value_or(false);
    if (json) {
        JsonObject object;
        object.add("reachable", !answer.isReachable ? "null" : isReachable ? "true" : "false");
        if (answer.play) object.add("witness", jsonString(*answer.play));
        print(object.onOneLine());
    } else if (answer.play) {
        print(answer.play->empty() ? "# It is true at the very start." : trimmed(*answer.play));
    } else {
        print(!answer.isReachable
                  ? "The search stopped short without an answer. --seconds and --memory allow it more."
              : isReachable ? "# Some play gets there, but no play file can hold it."
                            : concat("No play makes ", cited(expression), " true."));
    }
    return !answer.isReachable ? Status::Undecided : isReachable ? Status::Ok : Status::Failed;
}

Status coverCommand(ArgumentParser& parser) {
    std::string game;
    std::string folder;
    CheckOptions budget;
    parser.addGame(game);
    parser.addText("-o,--output FOLDER", folder, "Where the play files go, such as tests beside the game",
                   Occurs::Required);
    addBudget(parser, budget);
    if (const auto status = parser.parse()) return *status;

    const std::shared_ptr<const Program> program = loadForPlaying(game, printMessage).program;
    const Coverage coverage =
        withProgress(budget, [&](const CheckOptions& options) { return cover(program->game, options); });
    writePlays(folder, coverage.plays);
    for (const Place& place : coverage.unfired) {
        print(concat(coverage.whyIncomplete.empty() ? "cannot fire: " : "not fired: ",
                     describe(program->game, place)));
    }
    print(concat(program->rules.size() - coverage.unfired.size(), " of ",
                 counted(program->rules.size(), "transition"), " fired, in ",
                 counted(coverage.plays.size(), "play file"), "."));
    if (!coverage.whyIncomplete.empty()) printMessage(concat(game, ": ", coverage.whyIncomplete));
    return std::ranges::any_of(coverage.plays, &GeneratedPlay::halts) ? Status::Failed : Status::Ok;
}

}  // namespace loopgraph::cli
