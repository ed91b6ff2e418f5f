#pragma once

#include "core/symbolic/variable_usage.hpp"

namespace loopgraph::search {

/// Names whose bits alternate in the diagrams, because they are compared with or computed from each other.
using NameCluster = std::vector<NameId>;

/// The tracked names in the order of the diagrams, from the top. The size of a diagram depends on it.
std::vector<NameCluster> orderVariables(const Program& program, const VariableUsage& usage);

}  // namespace loopgraph::search
