#pragma once

#include <filesystem>

#include "core/format/source.hpp"
#include "core/model/text.hpp"

namespace loopgraph::cli {

/// Throws FileError if `output` is there and `force` is not given, or if it is the very input.
inline void refuseToOverwrite(const std::string& output, const std::string& input, bool force) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (fs::equivalent(output, input, ignored))
        throw FileError(concat(output, ": This is the file that is read, so nothing was written."));
    if (!force && fs::exists(fs::symlink_status(output, ignored)))
        throw FileError(
            concat(output, ": It is there already, so nothing was written. --force replaces it."));
}

}  // namespace loopgraph::cli
