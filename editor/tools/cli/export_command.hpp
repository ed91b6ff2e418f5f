#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct ExportCommand {
    std::string game;
    std::string file;
    double scale = 1;
    bool dark = false;
    bool force = false;

    Status execute() const;
};

}  // namespace loopgraph::cli
