#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>

#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/pack/pack.hpp"

namespace loopgraph::cli {
namespace {

volatile std::sig_atomic_t isInterrupted = 0;

void printPackedFiles(const pack::PackPlan& plan) {
    constexpr std::size_t widest = 40;
    std::size_t width = characterCount(plan.gameName);
    for (const pack::PlannedFile& file : plan.files) {
        if (file.isPacked) width = std::min(widest, std::max(width, characterCount(file.path)));
    }
    const auto printRow = [&](const std::string& path, std::string_view reason) {
        print(
            concat("  ", path, std::string(width - std::min(width, characterCount(path)) + 2, ' '), reason));
    };
    print("Packed from the game's folder:");
    printRow(plan.gameName, "the game, without its notes and x- fields");
    for (const pack::PlannedFile& file : plan.files) {
        if (file.isPacked) printRow(file.path, file.reason);
    }
}

void printLeftOutFiles(const pack::PackPlan& plan) {
    constexpr std::size_t mostInOneFolder = 20;
    std::map<std::string, std::vector<std::string>> byTopFolder;
    for (const pack::PlannedFile& file : plan.files) {
        if (!file.isPacked) byTopFolder[file.path.substr(0, file.path.find('/') + 1)].push_back(file.path);
    }
    if (!byTopFolder.empty()) print("Left out, unless you add them with --include PATTERN:");
    for (const auto& [folder, paths] : byTopFolder) {
        const std::size_t shown = folder.empty() ? paths.size() : std::min(paths.size(), mostInOneFolder);
        for (std::size_t i = 0; i < shown; ++i) print("  " + paths[i]);
        if (shown < paths.size()) print(concat("  and ", paths.size() - shown, " more in ", folder));
    }
}

std::string howToPlay(const pack::PackOptions& options) {
    if (!options.isForWeb)
        return concat("To play: ", (std::filesystem::path(options.output) / "play").native());
    if (pack::formatOf(options.output) == pack::PackFormat::Page)
        return concat("To play, open ", options.output, " in a browser.");
    return concat("To publish, upload ", options.output, " to itch.io as an HTML game.");
}

}  // namespace

Status packCommand(ArgumentParser& parser) {
    pack::PackOptions options;
    parser.addGame(options.game);
    parser.addText("-o,--output PATH", options.output,
                   "The folder to make; with --web, a .html file, or a .zip for itch.io", Occurs::Required);
    parser.addFlag("--web", options.isForWeb, "Make a web page, and not a folder for Linux");
    parser.addText("--player PROGRAM", options.player,
                   "A C++ game's own program, in place of loopgraph-player");
    parser.addList("--include PATTERN", options.include,
                   "Also pack these files of the game's folder, such as 'art/*'");
    parser.addList("--exclude PATTERN", options.exclude,
                   "Leave these files out, even if the game seems to use them");
    parser.addFlag("--force", options.replace, "Replace the output if it is an earlier pack");
    if (const auto status = parser.parse()) return *status;
    options.isForWeb |= pack::formatOf(options.output) != pack::PackFormat::Folder;

    // Half a pack must not be left behind.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { isInterrupted = 1; });
    options.progress = [](std::string_view, double) { return isInterrupted == 0; };

    pack::requireFreeOutput(options);
    const pack::PackPlan plan = pack::planPack(options);
    for (const std::string& line : plan.warnings) printMessage(line);
    for (const std::string& line : plan.errors) printMessage(line);
    if (!plan.errors.empty()) {
        printMessage(
            concat(options.game, ": ", counted(plan.errors.size(), "error"), ". Nothing was written."));
        return Status::Failed;
    }
    const pack::PackResult result = pack::writePack(plan, options);
    for (const std::string& line : result.warnings) printMessage(line);
    printPackedFiles(plan);
    printLeftOutFiles(plan);
    print(result.summary);
    print(howToPlay(options));
    return Status::Ok;
}

}  // namespace loopgraph::cli
