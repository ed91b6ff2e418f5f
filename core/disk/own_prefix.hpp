#pragma once

#include <filesystem>

namespace loopgraph {

/// The folder above this program's `bin`: where it is installed, or the build folder. Empty if it is not
/// known.
inline std::filesystem::path ownPrefix() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

}  // namespace loopgraph
