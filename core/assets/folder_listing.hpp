#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>

// What lies in a game's folder. Paths are relative to it.

namespace loopgraph {

/// The folder of the real file, if the path is a link.
std::filesystem::path gameFolderOf(const std::string& gamePath);

/// Both must be canonical. A folder lies in itself.
bool liesIn(const std::filesystem::path& path, const std::filesystem::path& folder);

/// The files that the game could open, without hidden ones and CMake's build folders. It follows the links
/// that stay inside the folder, and enters the subfolders that `enters` accepts.
std::set<std::string> listFiles(const std::filesystem::path& folder,
                                const std::function<bool(const std::string& subfolder)>& enters);

bool hasImageExtension(std::string_view path);
bool hasFontExtension(std::string_view path);
bool hasMediaExtension(std::string_view path);

/// An image, a sound or a font, by its extension or its first bytes.
bool isMediaFile(const std::filesystem::path& file);

}  // namespace loopgraph
