#pragma once

#include "editor/tools/templates/new_files.hpp"

// The C++ beside a game: CMakeLists.txt, src/main.cpp, and a pair of files in src/loops for each body.

namespace loopgraph {

bool isCppKeyword(std::string_view name);

bool hasCppProject(const std::filesystem::path& folder);

/// Its program plays the game in that folder, and finds the copy of loopgraph that has written it.
/// These give the files that the user will want to open.
std::vector<std::string> addCppProject(NewFiles& files, const std::filesystem::path& folder);

enum class CppStart : std::uint8_t {
    Hooks,  ///< Every hook, empty.
    Stage,  ///< A small game for the stages of the `arcade` template.
};

/// Writes a body, registers it under that name, and adds it to the build. The name must be a valid id.
/// Throws FileError if C++ or the project cannot take it.
std::vector<std::string> addCppBody(NewFiles& files, const std::filesystem::path& folder,
                                    const std::string& name, CppStart start);

}  // namespace loopgraph
