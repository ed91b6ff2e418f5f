#include <algorithm>
#include <filesystem>

#include "core/disk/disk.hpp"
#include "core/disk/game_file.hpp"
#include "core/format/game_writer.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/templates/cpp_project.hpp"
#include "editor/tools/templates/templates.hpp"

namespace loopgraph::cli {
namespace {

namespace fs = std::filesystem;

/// The folder's own name, however the path is written: `.` or `castle/`.
std::string nameOf(const fs::path& folder) {
    const fs::path whole = fs::absolute(folder).lexically_normal();
    const std::string name = (whole.has_filename() ? whole : whole.parent_path()).filename();
    return name.empty() || firstInvalidByte(name) ? "game" : name;
}

/// Gives the files that it has written. Only the arcade's stages are known well enough to be played in C++.
std::vector<std::string> addCpp(NewFiles& files, const fs::path& folder, Game& game, bool isArcade) {
    std::vector<std::string> written = addCppProject(files, folder);
    if (!isArcade) return written;
    const std::string body = "stage";
    std::ranges::copy(addCppBody(files, folder, body, CppStart::Stage), std::back_inserter(written));
    for (std::size_t i = 0; i < game.loops.size(); ++i) {
        if (game.loops[i].kind == LoopKind::Stage)
            game.loops.update(i, [&](Loop& loop) { loop.body = body; });
    }
    return written;
}

}  // namespace

Status newCommand(ArgumentParser& parser) {
    std::string folder;
    std::string templateName = "arcade";
    bool cpp = false;
    std::vector<std::string> names;
    std::string list = "Templates:";
    for (const GameTemplate& each : gameTemplates()) {
        names.emplace_back(each.name);
        list += concat("\n  ", each.name, std::string(12 - each.name.size(), ' '), each.description);
    }
    parser.addText("FOLDER", folder, "Where the game goes; it is named after the folder", Occurs::Required);
    parser.addChoice("--template", templateName, names,
                     concat("What to start from; ", templateName, " by default"));
    parser.addFlag("--cpp", cpp, "Also write a C++ program that plays it, built with CMake");
    parser.setFooter(list);
    if (const auto status = parser.parse()) return *status;

    if (folder.empty()) throw FileError("loopgraph new: The name of the folder is empty.");
    for (const std::string& other : filesIn(folder, gameFileSuffix))
        throw FileError(concat(other, ": It is there already, so nothing was written."));
    const GameTemplate& chosen = *std::ranges::find(gameTemplates(), templateName, &GameTemplate::name);
    const std::string name = nameOf(folder);
    const fs::path gamePath = fs::path(folder) / concat(name, gameFileSuffix);
    const fs::path playPath = fs::path(folder) / "tests" / "walkthrough.play";

    NewFiles files;
    Game game = chosen.makeGame(name);
    const auto sources =
        cpp ? addCpp(files, folder, game, templateName == "arcade") : std::vector<std::string>();
    files.create(gamePath, writeGame(game));
    files.create(playPath, chosen.walkthrough);
    files.keep();
    print(gamePath.native());
    print(playPath.native());
    for (const std::string& source : sources) print(source);
    if (cpp) {
        printMessage("To play it, in that folder: cmake -B build && cmake --build build && build/game");
        printMessage("To edit and play-test it: build/game-editor");
    }
    return Status::Ok;
}

}  // namespace loopgraph::cli
