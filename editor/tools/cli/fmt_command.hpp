#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct FmtCommand {
    std::string game;
    bool onlyCheck = false;

    Status execute() const;
};

}  // namespace loopgraph::cli
