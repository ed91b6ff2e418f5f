#pragma once

#include <string>
#include <vector>

namespace loopgraph::pack {

/// What a program prints on standard output in the C locale, whatever its exit status.
/// Empty if there is no such program.
std::string outputOf(std::vector<std::string> command);

}  // namespace loopgraph::pack
