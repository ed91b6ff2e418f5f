#include <algorithm>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/templates/cpp_project.hpp"
#include "editor/tools/templates/new_script.hpp"

namespace loopgraph::cli {
namespace {

void addLua(const std::string& path, Game& game, Loop loop) {
    NewScript script(path, loop.id);
    loop.script = script.name();
    addLoop(game, std::move(loop));
    saveGame(path, game);
    script.keep();
    print(script.path());
}

void addCpp(const std::string& path, Game& game, Loop loop) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    NewFiles files;
    const auto project = hasCppProject(folder) ? std::vector<std::string>() : addCppProject(files, folder);
    const auto body = addCppBody(files, folder, loop.id, CppStart::Hooks);
    loop.body = loop.id;
    addLoop(game, std::move(loop));
    saveGame(path, game);
    files.keep();
    for (const auto* written : {&project, &body}) std::ranges::for_each(*written, print);
}

}  // namespace

Status addLoopCommand(ArgumentParser& parser) {
    std::string game;
    std::string name;
    bool lua = false;
    bool cpp = false;
    parser.addGame(game);
    parser.addText("NAME", name, "The new loop's id", Occurs::Required);
    parser.addFlag("--lua", lua, "Give it a Lua script, NAME.lua; the default");
    parser.addFlag("--cpp", cpp, "Give it a C++ body");
    parser.forbidTogether("--cpp", "--lua");
    if (const auto status = parser.parse()) return *status;

    Game changed = loadGame(game);
    try {
        refuseAsId(changed, name);
        Loop loop;
        loop.id = name;
        (cpp ? addCpp : addLua)(game, changed, std::move(loop));
        return Status::Ok;
    } catch (const EditError& error) {
        printMessage(concat(game, ": ", error.what()));
        return Status::Refused;
    }
}

}  // namespace loopgraph::cli
