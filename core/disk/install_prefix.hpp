#pragma once

#include <filesystem>

#include "core/platform/platform.hpp"

namespace loopgraph {

/// The folder above this program's `bin`: where it is installed, or the build folder. Empty if it is not
/// known.
inline std::filesystem::path installPrefix() {
    return std::filesystem::path(platform().programPath()).parent_path().parent_path();
}

}  // namespace loopgraph
