#pragma once

#include "editor/tools/templates/new_files.hpp"

namespace loopgraph {

/// Writes a Lua file for a loop beside the game, with the hooks in place, and the files for the Lua language
/// server where those are lacking. It overwrites nothing, and takes it all away again unless keep() is
/// called.
class NewScript {
public:
    /// The id must be valid. Throws FileError.
    NewScript(const std::string& gamePath, std::string_view loopId);

    /// For the loop's `script`.
    const std::string& name() const { return name_; }
    /// To open it by.
    const std::string& path() const { return path_; }

    void keep() { files_.keep(); }

private:
    std::string name_;
    std::string path_;
    NewFiles files_;
};

}  // namespace loopgraph
