#pragma once

#include "core/format/source.hpp"
#include "core/model/value.hpp"

namespace loopgraph {

/// Reads `save.json`, in which release 1 kept a game's `saved` variables. Throws FileError.
SavedValues readSave(const Source& source);
/// The same format, in which a web page keeps them.
std::string writeSave(const SavedValues& variables);

}  // namespace loopgraph
