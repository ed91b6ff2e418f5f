#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct MergeCommand {
    std::string base;
    std::string ours;
    std::string theirs;

    Status execute() const;
};

}  // namespace loopgraph::cli
