#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct AddLoopCommand {
    std::string game;
    std::string name;
    bool cpp = false;

    Status execute() const;
};

}  // namespace loopgraph::cli
