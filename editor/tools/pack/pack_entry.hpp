#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace loopgraph::pack {

namespace fs = std::filesystem;

/// One file of a pack: a copy of `source` or, without one, that text.
struct PackEntry {
    std::string path;  ///< From the pack's top.
    fs::path source;
    std::string text;
    bool isProgram = false;
    std::function<void(const fs::path& copy)> adjust;
};
using PackEntries = std::vector<PackEntry>;

}  // namespace loopgraph::pack
