#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct ImportCommand {
    std::string file;
    std::string game;
    bool force = false;

    Status execute() const;
};

}  // namespace loopgraph::cli
