#pragma once

#include <cstddef>

namespace loopgraph::test {

/// How often this thread has called `operator new`, which a program that links this file has replaced.
std::size_t allocationsSoFar();

}  // namespace loopgraph::test
