#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/files.hpp"
#include "core/tiled/map_references.hpp"

namespace loopgraph {

/// A map of Tiled's or a JSON file, but not a game's own file.
bool hasDataExtension(std::string_view path);

/// What a file of Tiled's names, or the texts of any other JSON file. Nothing if it cannot be read, which
/// running or packing the game reports.
std::vector<tiled::MapReference> findDataReferences(const Files& files, const std::string& path);

}  // namespace loopgraph
