#pragma once

#include <optional>
#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct RunCommand {
    std::string game;
    std::optional<std::string> play;  ///< Without one, the game is played in the terminal.
    std::optional<std::uint64_t> seed;
    bool trace = false;
    bool noScripts = false;
    bool hash = false;

    Status execute() const;
};

}  // namespace loopgraph::cli
