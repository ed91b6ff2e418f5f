#pragma once

#include <filesystem>

#include "core/platform/platform.hpp"

namespace loopgraph {

/// The folder above this program's `bin` or `libexec/loopgraph`: where it is installed, or the build folder.
/// Empty if it is not known.
inline std::filesystem::path installPrefix() {
    const std::filesystem::path folder = std::filesystem::path(platform().programPath()).parent_path();
    return (folder.native().ends_with("/libexec/loopgraph") ? folder.parent_path() : folder).parent_path();
}

}  // namespace loopgraph
