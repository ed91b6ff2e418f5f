#pragma once

#include <string>

#include "core/format/source.hpp"
#include "core/model/game.hpp"

// These throw FileError if the text is unreadable. A draft with problems is read whole.

namespace loopgraph {

Game readGame(const Source& source);
Transition readTransition(const Source& source);

/// The text of a loop's `params`, in the form that the model keeps.
std::string readParams(const Source& source);

}  // namespace loopgraph
