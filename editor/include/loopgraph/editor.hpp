#pragma once

#include <string>

#include "loopgraph/body.hpp"

namespace loopgraph {

/// All of an editor's main(): it is `loopgraph-editor`, but plays those bodies. It opens `game` unless the
/// arguments name another. After a crash in a body, it starts the program again.
///
/// Link `loopgraph::editor`. In CMake, loopgraph_add_editor() makes such a program of one that calls
/// runPlayer().
int runEditor(int argc, char** argv, const Bodies& bodies, const std::string& game = {});

}  // namespace loopgraph
