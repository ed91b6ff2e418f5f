#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct NewCommand {
    std::string folder;
    std::string templateName = "arcade";

    Status execute() const;
};

}  // namespace loopgraph::cli
