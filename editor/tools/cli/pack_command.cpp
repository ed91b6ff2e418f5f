#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>

#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"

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

}  // namespace

Status PackCommand::execute() const {
    // Half a pack must not be left behind.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int) { isInterrupted = 1; });
    pack::PackOptions stoppable = options;
    stoppable.progress = [](std::string_view, double) { return isInterrupted == 0; };

    pack::requireFreeFolder(options);
    const pack::PackPlan plan = pack::planPack(stoppable);
    for (const std::string& line : plan.warnings) printMessage(line);
    for (const std::string& line : plan.errors) printMessage(line);
    if (!plan.errors.empty()) {
        printMessage(
            concat(options.game, ": ", counted(plan.errors.size(), "error"), ". Nothing was written."));
        return Status::Failed;
    }
    const pack::PackResult result = pack::writePack(plan, stoppable);
    for (const std::string& line : result.warnings) printMessage(line);
    printPackedFiles(plan);
    printLeftOutFiles(plan);
    print(result.summary);
    print(concat("To play: ", (std::filesystem::path(options.folder) / "play").native()));
    return Status::Ok;
}

}  // namespace loopgraph::cli
