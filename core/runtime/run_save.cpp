// What a Run reads from its save, and writes to it.

#include <stdexcept>
#include <utility>

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"
#include "core/runtime/checkpoint_storage.hpp"
#include "core/runtime/run.hpp"
#include "core/runtime/stack_variables.hpp"
#include "core/world/store.hpp"

namespace loopgraph {

bool Run::restoreSave() {
    const SavedValues& saved = options_.saved;
    variables_.restore(saved);
    variables_.takeSavedChanges();
    // A value from a former name is saved under the present one now, as a new variable may reuse the old.
    for (const Variable& variable : program_->game.variables) {
        if (!options_.store || !variable.saved || saved.contains(variable.name)) continue;
        if (const Value* value = storedValueOf(variable, saved))
            options_.store->commit({{variable.name, *value}});
    }

    const auto stored = saved.find(checkpointName);
    const std::string json = stored == saved.end() ? "" : toText(stored->second);
    if (json.empty()) return false;
    try {
        TimedCheckpoint fitted = checkpointFromJson(*program_, variables_, json);
        requireVariablesInReach(*program_, fitted.checkpoint.stack, "checkpoint");
        state_.checkpoint = std::move(fitted.checkpoint);
        checkpointClocks_ = std::move(fitted.clocks);
    } catch (const std::runtime_error& error) {
        warnOnce(concat(error.what(), " It counts as none, and is kept until another replaces it."));
    }
    return true;
}

void Run::commitStore() {
    if (!options_.store || halt_) return;
    SavedValues changes = variables_.takeSavedChanges();
    if (std::exchange(hasCheckpointChanged_, false)) changes.emplace(checkpointName, checkpointJson());
    options_.store->commit(changes);
}

std::string Run::checkpointJson() const {
    if (!state_.checkpoint.exists()) return "";
    return checkpointToJson(*program_, variables_, state_.checkpoint, checkpointClocks_);
}

}  // namespace loopgraph
