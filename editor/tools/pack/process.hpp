#pragma once

#include <string>
#include <vector>

namespace loopgraph::pack {

struct ProcessResult {
    bool succeeded = false;
    std::string output;
    std::string errors;
};

/// Runs a command through `env`, so it may start with `NAME=VALUE` or `-C FOLDER`. Messages are in English.
ProcessResult runProcess(std::vector<std::string> command);

}  // namespace loopgraph::pack
