#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/model/files.hpp"
#include "core/play/play_file.hpp"

namespace loopgraph {

/// Gets a message or a line of the trace. It must not throw if a window's event loop is above it.
using LineHandler = std::function<void(std::string_view)>;

/// A game that is ready to be played, any number of times and on any thread.
struct LoadedGame {
    std::shared_ptr<const Program> program;
    std::shared_ptr<const Files> files;
    std::string path;  ///< Of its file. Messages start with it.
};

/// The file was read, but the game in it has errors. The message has a line for each.
struct GameHasErrors : FileError {
    using FileError::FileError;
};

/// Reads, checks and compiles a game file, or the one in a folder. Given `bytes`, it takes those as
/// the file's. Throws FileError.
LoadedGame loadForPlaying(const std::string& fileOrFolder, const LineHandler& onWarning,
                          const std::optional<std::string>& bytes = std::nullopt);

/// `-` is standard input. Throws FileError.
Play loadPlay(const std::string& path, const Program& program);

/// Where warnings go if a host does not take them.
void writeToStandardError(std::string_view line);

}  // namespace loopgraph
