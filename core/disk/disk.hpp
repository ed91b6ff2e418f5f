#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/format/source.hpp"

// The only part of the core that touches the file system. What fails throws FileError.

namespace loopgraph {

/// Refuses a file past the limit on size without reading it all.
std::string readBytes(const std::string& path);

Source readSource(const std::string& path);
Source readStandardInput();

/// The paths of a folder's entries whose names end so, sorted. None if there is no such folder.
std::vector<std::string> filesIn(const std::string& folder, std::string_view suffix);

/// The first path that is free, of those with a number from 1 up between these two.
std::string unusedPath(const std::string& start, std::string_view end);

/// Replaces the file in one stroke: whatever goes wrong, it is either as it was or wholly new.
/// A link is followed, and permissions are kept.
void writeAtomically(const std::string& path, std::string_view bytes);

}  // namespace loopgraph
