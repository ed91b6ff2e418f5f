// How a Run notes its stack, and goes on from there again.

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/format/checkpoint_file.hpp"
#include "core/model/text.hpp"
#include "core/runtime/checkpoint_storage.hpp"
#include "core/runtime/loop_instance.hpp"
#include "core/runtime/run.hpp"
#include "core/runtime/stack_variables.hpp"

namespace loopgraph {

std::string Run::stackJson() const {
    return writeCheckpoint(wholeState().now);
}

StoredState Run::wholeState() const {
    std::vector<Microseconds> clocks;
    clocks.reserve(instances_.size());
    for (const LoopInstance& instance : instances_) clocks.push_back(instance.time.reading());
    StoredState stored{.game = program_->game.id,
                       .now = storeCheckpoint(*program_, variables_, {state_.stack, state_.values}, clocks),
                       .raised = raised_,
                       .saved = variables_.saved(),
                       .luck = machine_.luck().generator().value_or(0),
                       .random = random_};
    if (state_.stack.back().waiting == StackFrame::Pending::Start) stored.waiting = "start";
    if (state_.stack.back().waiting == StackFrame::Pending::Result) stored.waiting = "resume";
    if (state_.checkpoint.exists())
        stored.checkpoint = storeCheckpoint(*program_, variables_, state_.checkpoint, checkpointClocks_);
    return stored;
}

void Run::restore(const StoredState& stored) {
    if (halt_) throw std::runtime_error("The game has halted. Open it again, and then restore the state.");
    const std::string& id = program_->game.id;
    if (!id.empty() && !stored.game.empty() && stored.game != id)
        throw std::runtime_error(
            concat("The state is of the game ", cited(stored.game), ", and this is ", cited(id), "."));
    const auto fit = [this](const StoredCheckpoint& stack, std::string_view name) {
        TimedCheckpoint fitted = fitCheckpoint(*program_, variables_, stack, name);
        requireVariablesInReach(*program_, fitted.checkpoint.stack, name);
        return fitted;
    };
    TimedCheckpoint now = fit(stored.now, "state");
    fitTopLoop(*program_, stored, now);
    TimedCheckpoint checkpoint;
    try {
        if (stored.checkpoint) checkpoint = fit(*stored.checkpoint, "state's checkpoint");
    } catch (const std::runtime_error& error) {
        warnOnce(concat(error.what(), " It counts as none."));
    }

    ++stackChanges_;
    haltOnBodyFailure([&] {
        machine_.quit(state_);
        input_.dropWaiting();
        raised_ = stored.raised;
        variables_.restore(stored.saved);
        machine_.luck().clear();
        machine_.luck().setGenerator(stored.luck);
        random_ = stored.random;
        state_.checkpoint = std::move(checkpoint.checkpoint);
        checkpointClocks_ = std::move(checkpoint.clocks);
        hasCheckpointChanged_ = true;
        enterStack(std::move(now));
    });
    voices_.endStep();
    commitStore();
    const std::string json = writeState(stored);
    for (RunObserver* observer : options_.observers) observer->restored(*this, json);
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
    enterStack(std::move(start));
    return true;
}

void Run::enterStack(TimedCheckpoint start) {
    std::vector<std::int32_t>& values = start.checkpoint.values;
    const std::span<const Declaration> ofGame = program_->gameVariables.of(program_->declarations);
    for (const StackFrame& frame : start.checkpoint.stack) {
        if (!instances_.empty()) pausing();
        for (std::size_t i = 0; i < ofGame.size(); ++i) {
            if (ofGame[i].saved) values[i] = state_.values[i];
        }
        // All values each time, as the `init` of a loop beneath may have written some.
        state_.stack.push_back(frame);
        state_.values.assign(
            values.begin(), values.begin() + frame.firstValue + program_->loops[frame.loop].variables.size());
        startInstance(start.clocks[topLevel()], false);
    }
}

}  // namespace loopgraph
