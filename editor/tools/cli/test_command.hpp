#pragma once

#include <string>
#include <vector>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct TestCommand {
    std::string game;
    std::vector<std::string> plays;
    bool noScripts = false;

    Status execute() const { return runTests(game, plays, {}, !noScripts); }
};

}  // namespace loopgraph::cli
