#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct NewCommand {
    std::string folder;
    std::string templateName = "arcade";
    bool cpp = false;

    Status execute() const;
};

}  // namespace loopgraph::cli
