// How a Run notes what a loop was entered with, and begins there again.

#include <algorithm>
#include <stdexcept>

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"
#include "core/runtime/checkpoint_storage.hpp"
#include "core/runtime/loop_instance.hpp"
#include "core/runtime/run.hpp"

namespace loopgraph {

std::string Run::stackJson() const {
    std::vector<Microseconds> clocks;
    clocks.reserve(instances_.size());
    for (const LoopInstance& instance : instances_) clocks.push_back(instance.time.reading());
    return checkpointToJson(*program_, variables_, {state_.stack, state_.values}, clocks);
}

SavedValues Run::savedValues() const {
    SavedValues saved = variables_.saved();
    saved.emplace(checkpointName, checkpointJson());
    return saved;
}

bool Run::startAtStack() {
    if (options_.startStack.empty()) return false;
    TimedCheckpoint start;
    try {
        start = checkpointFromJson(*program_, variables_, options_.startStack);
    } catch (const std::runtime_error&) {
        warnOnce("The stack that this run began with no longer fits the game, so it begins at the start.");
        return false;
    }
    std::vector<std::int32_t>& values = start.checkpoint.values;
    const std::span<const Declaration> ofGame = program_->gameVariables.of(program_->declarations);
    for (std::size_t i = 0; i < ofGame.size(); ++i) {
        if (ofGame[i].saved) values[i] = state_.values[i];
    }
    for (const StackFrame& frame : start.checkpoint.stack) {
        if (!instances_.empty()) {
            instances_.back().time.set(start.clocks[topLevel()]);
            pausing();
        }
        // All values each time, as the `init` of a loop beneath may have written some.
        state_.stack.push_back(frame);
        state_.values.assign(
            values.begin(), values.begin() + frame.firstValue + program_->loops[frame.loop].variables.size());
        started(LoopStart::Plain);
    }
    return true;
}

}  // namespace loopgraph
