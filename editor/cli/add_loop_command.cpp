#include "editor/cli/add_loop_command.hpp"

#include "core/disk/game_file.hpp"
#include "core/edit/naming.hpp"
#include "core/model/text.hpp"
#include "editor/templates/new_script.hpp"

namespace loopgraph::cli {

Status AddLoopCommand::execute() const {
    Game changed = loadGame(game);
    try {
        refuseAsId(changed, name);
        NewScript script(game, name);
        Loop loop;
        loop.id = name;
        loop.script = script.name();
        addLoop(changed, std::move(loop));
        saveGame(game, changed);
        script.keep();
        print(script.path());
        return Status::Ok;
    } catch (const EditError& error) {
        tell(concat(game, ": ", error.what()));
        return Status::Refused;
    }
}

}  // namespace loopgraph::cli
