#pragma once

#include <string>

#include "core/format/source.hpp"
#include "core/model/value.hpp"

// The file in which the player keeps a game's `saved` variables.

namespace loopgraph {

/// Throws FileError.
SavedValues readSave(const Source& source);

std::string writeSave(const SavedValues& values);

}  // namespace loopgraph
