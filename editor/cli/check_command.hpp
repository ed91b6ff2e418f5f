#pragma once

#include <string>

#include "editor/cli/console.hpp"

namespace loopgraph::cli {

struct CheckCommand {
    std::string game;
    bool json = false;
    double seconds = 10;
    std::size_t mebibytes = 2048;

    Status execute() const;
};

}  // namespace loopgraph::cli
