#pragma once

#include <string_view>

namespace loopgraph {

/// The release, as the programs print it.
std::string_view version();

}  // namespace loopgraph
