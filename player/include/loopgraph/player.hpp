#pragma once

#include <string>

#include "loopgraph/body.hpp"

namespace loopgraph {

/// All of a game's main(): it is `loopgraph-player`, with its window, saves, options and exit status, but
/// knows those bodies. It plays `game` unless the arguments name another. The program needs no Qt code.
int runPlayer(int argc, char** argv, const Bodies& bodies, const std::string& game = {});

}  // namespace loopgraph
