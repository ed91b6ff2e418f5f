#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/format/source.hpp"
#include "core/platform/platform.hpp"

// Reading and writing whole files. What fails throws FileError.

namespace loopgraph {

/// Stops just past the limit on size, which Source then reports.
std::string readBytes(const std::string& path);

Source readSource(const std::string& path);
Source readStandardInput();

/// The paths of a folder's entries whose names end so, sorted. None if there is no such folder.
std::vector<std::string> filesIn(const std::string& folder, std::string_view suffix);

/// See Platform::replace.
void writeAtomically(const std::string& path, std::string_view bytes);

}  // namespace loopgraph
