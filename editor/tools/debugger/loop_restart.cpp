#include "editor/tools/debugger/loop_restart.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/format/checkpoint_file.hpp"
#include "core/runtime/checkpoint_storage.hpp"

namespace loopgraph {
namespace {

void dropInitialValues(SavedValues& values, const std::vector<Variable>& declared) {
    for (const Variable& variable : declared) {
        const auto held = values.find(variable.name);
        if (held != values.end() && held->second == variable.initial) values.erase(held);
    }
}

}  // namespace

std::string stackAfterEdit(const std::string& stack, const Program& before, const Program& after) {
    if (stack.empty()) return stack;
    StoredCheckpoint stored = readCheckpoint(Source("stack", stack));
    dropInitialValues(stored.variables, before.game.variables);
    for (StoredLoop& loop : stored.stack) {
        const auto index = before.loopIndex.find(loop.id);
        if (!index) continue;
        dropInitialValues(loop.variables, before.game.loops[*index].variables);
        const bool isRenamed = !after.loopIndex.find(loop.id) && after.loops.size() == before.loops.size() &&
                               !before.loopIndex.find(after.game.loops[*index].id);
        if (isRenamed) loop.id = after.game.loops[*index].id;
    }
    return writeCheckpoint(stored);
}

bool restartAlike(const LoopEntry& old, const LoopEntry& now) {
    return old.step == now.step && old.saved == now.saved && *old.stored == *now.stored &&
           stackAfterEdit(old.stack, *old.program, *now.program) ==
               stackAfterEdit(now.stack, *now.program, *now.program);
}

std::optional<Play> playFromEntry(const LoopEntry& entry, const Play& earlier, const Program& program) {
    Play play{.seed = earlier.seed,
              .runsBodies = earlier.runsBodies,
              .saved = entry.saved,
              .stored = *entry.stored};
    try {
        play.startStack = stackAfterEdit(entry.stack, *entry.program, program);
        State state = Machine(program).stateBeforeStart();
        checkpointFromJson(program, Variables(program, state), play.startStack);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
    return play;
}

}  // namespace loopgraph
