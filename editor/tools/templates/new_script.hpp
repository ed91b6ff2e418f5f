#pragma once

#include "editor/tools/templates/new_files.hpp"

namespace loopgraph {

/// Writes `ID.lua` into a game's folder, with the hooks in place, and the files for the Lua language server
/// where those are lacking. The id must be valid. Throws FileError.
void addLuaScript(NewFiles& files, const std::filesystem::path& folder, std::string_view loopId);

}  // namespace loopgraph
