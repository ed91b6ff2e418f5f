#include <algorithm>

#include "core/disk/game_file.hpp"
#include "core/model/text.hpp"
#include "editor/tools/cli/commands.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/templates/cpp_project.hpp"
#include "editor/tools/templates/new_script.hpp"

namespace loopgraph::cli {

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
        const std::filesystem::path folder = std::filesystem::path(game).parent_path();
        NewFiles files;
        std::vector<std::string> written;
        if (cpp) {
            if (!hasCppProject(folder)) written = addCppProject(files, folder);
            std::ranges::copy(addCppBody(files, folder, name, CppStart::Hooks), std::back_inserter(written));
            loop.body = name;
        } else {
            addLuaScript(files, folder, name);
            loop.script = name + ".lua";
            written = {folder / loop.script};
        }
        addLoop(changed, std::move(loop));
        saveGame(game, changed);
        files.keep();
        std::ranges::for_each(written, print);
        return Status::Ok;
    } catch (const EditError& error) {
        printMessage(concat(game, ": ", error.what()));
        return Status::Refused;
    }
}

}  // namespace loopgraph::cli
