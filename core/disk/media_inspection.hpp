#pragma once

#include <string>
#include <string_view>

#include "core/model/files.hpp"

namespace loopgraph {

/// Checks the file that `files` has at `path`, and that the system has at `file`. The answer is kept for the
/// whole process until the file changes, as the editor asks again after each keystroke.
MediaFacts inspectMediaFile(const Files& files, std::string_view path, const std::string& file,
                            MediaKind kind);

}  // namespace loopgraph
