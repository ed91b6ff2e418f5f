#pragma once

#include <string>

#include "core/check/check.hpp"
#include "core/console/console.hpp"

// The two commands that search through a game's plays.

namespace loopgraph::cli {

struct CheckCommand {
    std::string game;
    bool json = false;
    CheckOptions budget;

    Status execute() const;
};

struct CoverCommand {
    std::string game;
    std::string folder;
    CheckOptions budget;

    Status execute() const;
};

}  // namespace loopgraph::cli
