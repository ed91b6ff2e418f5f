#pragma once

#include "core/format/source.hpp"
#include "core/model/value.hpp"

namespace loopgraph {

/// Reads `save.json`, in which release 1 kept a game's `saved` variables. Throws FileError.
SavedValues readSave(const Source& source);

}  // namespace loopgraph
