#pragma once

#include "core/format/source.hpp"
#include "core/model/game.hpp"

namespace loopgraph {

constexpr std::string_view gameFormat = "loopgraph";
constexpr int gameFormatVersion = 1;

/// Throws FileError if the file is unreadable. A draft with problems is read whole.
Game readGame(const Source& source);

/// The text of a loop's `params` in the form that the model keeps. Throws FileError if no game could hold it.
std::string readParams(const Source& source);

}  // namespace loopgraph
