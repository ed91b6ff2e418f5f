#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/format/checkpoint_file.hpp"
#include "core/runtime/trace_event.hpp"
#include "core/runtime/variables.hpp"

// Between a run's checkpoint and its JSON. The machine knows no clocks, so those come beside it, one for each
// loop of its stack. `variables` numbers the texts.

namespace loopgraph {

struct TimedCheckpoint {
    Checkpoint checkpoint;
    std::vector<Microseconds> clocks;
};

StoredCheckpoint storeCheckpoint(const Program& program, const Variables& variables,
                                 const Checkpoint& checkpoint, std::span<const Microseconds> clocks);
std::string checkpointToJson(const Program& program, const Variables& variables, const Checkpoint& checkpoint,
                             std::span<const Microseconds> clocks);

/// Fits it to the game, which may have been edited since. Throws std::runtime_error, with a sentence about
/// the checkpoint, if it is damaged or cannot be fitted.
TimedCheckpoint checkpointFromJson(const Program& program, const Variables& variables,
                                   const std::string& json);
/// Likewise. Its messages call it `name`.
TimedCheckpoint fitCheckpoint(const Program& program, const Variables& variables,
                              const StoredCheckpoint& stored, std::string_view name);
/// The top loop of a checkpoint has just started. This puts it where it was in that state.
void fitTopLoop(const Program& program, const StoredState& state, TimedCheckpoint& fitted);

}  // namespace loopgraph
