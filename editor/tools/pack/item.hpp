#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace loopgraph::pack {

namespace fs = std::filesystem;

/// One file of a pack: a copy of `source` or, without one, that text.
struct Item {
    std::string path;  ///< From the pack's top.
    fs::path source;
    std::string text;
    bool isProgram = false;
};
using Items = std::vector<Item>;

/// Both must be canonical. A folder lies in itself.
inline bool liesIn(const fs::path& path, const fs::path& folder) {
    const fs::path way = path.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

}  // namespace loopgraph::pack
