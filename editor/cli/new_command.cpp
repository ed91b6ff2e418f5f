#include "editor/cli/new_command.hpp"

#include <algorithm>
#include <filesystem>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "editor/templates/templates.hpp"

namespace loopgraph::cli {
namespace {

namespace fs = std::filesystem;

/// The folder's own name, however the path is written: `.` or `castle/`.
std::string nameOf(const fs::path& folder) {
    const fs::path whole = fs::absolute(folder).lexically_normal();
    const std::string name = (whole.has_filename() ? whole : whole.parent_path()).filename();
    return name.empty() || firstInvalidByte(name) ? "game" : name;
}

void requireFree(const fs::path& path) {
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(path, ignored))) return;
    throw FileError(concat(path.native(), ": It is there already, so nothing was written."));
}

void makeFolder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) throw FileError(concat(path.native(), ": Cannot make the folder: ", error.message(), "."));
}

}  // namespace

Status NewCommand::execute() const {
    if (folder.empty()) throw FileError("loopgraph new: The name of the folder is empty.");
    const GameTemplate& chosen = *std::ranges::find(gameTemplates(), templateName, &GameTemplate::name);
    const std::string name = nameOf(folder);
    const fs::path gamePath = fs::path(folder) / concat(name, gameFileSuffix);
    const fs::path playPath = fs::path(folder) / "tests" / "walkthrough.play";
    requireFree(gamePath);
    requireFree(playPath);
    for (const std::string& otherGame : filesIn(folder, gameFileSuffix)) requireFree(otherGame);

    makeFolder(folder);
    makeFolder(playPath.parent_path());
    saveGame(gamePath, chosen.makeGame(name));
    writeAtomically(playPath, chosen.walkthrough);
    print(gamePath.native());
    print(playPath.native());
    return Status::Ok;
}

}  // namespace loopgraph::cli
