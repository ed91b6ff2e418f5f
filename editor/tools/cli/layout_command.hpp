#pragma once

#include <string>

#include "core/console/console.hpp"

namespace loopgraph::cli {

struct LayoutCommand {
    std::string game;
    bool keep = false;

    Status execute() const;
};

}  // namespace loopgraph::cli
