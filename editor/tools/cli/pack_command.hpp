#pragma once

#include "core/console/console.hpp"
#include "editor/tools/pack/pack.hpp"

namespace loopgraph::cli {

struct PackCommand {
    pack::PackOptions options;

    Status execute() const;
};

}  // namespace loopgraph::cli
