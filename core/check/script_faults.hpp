#pragma once

#include "core/check/diagnosis.hpp"
#include "core/model/files.hpp"

namespace loopgraph::search {

/// `bad-script`, `unknown-signal` and `unraised-signal`, from the text of the scripts. Each file is read
/// once. May throw Interruption.
std::vector<FoundFault> findScriptFaults(const Game& game, const Files& files, Budget& budget);

}  // namespace loopgraph::search
