#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/platform/save_storage.hpp"

namespace loopgraph {

/// `Unreachable` may exist: it lies in a folder that cannot be searched, or behind a broken link.
enum class FileKind : std::uint8_t { Missing, Unreachable, File, Folder, Other };

struct FileStatus {
    FileKind kind = FileKind::Missing;
    std::uint64_t size = 0;
    std::int64_t changed = 0;  ///< When it was last written or moved, in nanoseconds.
    bool operator==(const FileStatus&) const = default;
};

/// Work that goes on beside the game. The destructor waits for a call that is under way.
class BackgroundTask {
public:
    /// Gives the time until its next call, or nothing to sleep until wake().
    using Work = std::function<std::optional<std::chrono::microseconds>()>;

    virtual ~BackgroundTask() = default;
    /// Does not shorten a delay that the work has asked for.
    virtual void wake() = 0;
};

/// All that the core asks of the operating system. Any thread may call it, and what fails throws FileError.
class Platform {
public:
    virtual ~Platform() = default;

    /// Follows links.
    virtual FileStatus status(const std::string& path) = 0;
    /// The absolute path without links. The file need not exist.
    virtual std::string realPath(const std::string& path) = 0;
    /// The names in a folder, in any order. None if it cannot be read.
    virtual std::vector<std::string> list(const std::string& folder) = 0;
    /// With the folders above it. One that exists is left as it is.
    virtual void makeFolder(const std::string& path) = 0;
    /// Reads a file, or standard input if there is no path. Stops soon after `mostBytes`.
    virtual std::string read(const std::optional<std::string>& path, std::size_t mostBytes) = 0;
    /// Whatever goes wrong, the file is either as it was or wholly new. A link is followed, and the file's
    /// permissions and group are kept.
    virtual void replace(const std::string& path, std::string_view bytes) = 0;
    /// Writes at that offset, up to the file's end or beyond. After a failure the file ends at the offset.
    using TailWriter = std::function<void(std::size_t offset, std::string_view bytes)>;
    /// Replaces the file with an empty one, to be written bit by bit. Other programs see each write at once.
    virtual TailWriter create(const std::string& path) = 0;

    /// Creates nothing until there is something to write. `warn` may be called on any thread.
    virtual std::unique_ptr<SaveStorage> openSave(const SaveLocation& location, SaveStorage::Warn warn) = 0;
    /// The folder in which programs keep this user's data.
    virtual std::string dataFolder() = 0;
    /// The file of the program, or of the shared library, that holds this code. Empty if it is not known.
    virtual std::string programPath() = 0;

    /// Writes to standard output, which is buffered until `flushes` is set.
    virtual void print(std::string_view bytes, bool flushes) = 0;
    /// Writes to standard error, after what has been printed so far. It never throws.
    virtual void printError(std::string_view bytes) = 0;
    /// For a program's main(): a closed pipe or a limit on file size then fails a write, and does not kill.
    virtual void surviveFailedWrites() = 0;

    /// A clock that never goes back. Only time limits read it.
    virtual std::chrono::duration<double> now() = 0;
    /// Without them, tasks run only between frames.
    virtual bool hasThreads() { return true; }
    /// Calls `work` at once, and then as it asks.
    virtual std::unique_ptr<BackgroundTask> startTask(BackgroundTask::Work work) = 0;
};

/// The one that the program was built for: posix/, or player/web.
Platform& systemPlatform();
/// That, unless a test has replaced it.
Platform& platform();
/// For tests. Null puts the real one back.
void replacePlatform(Platform* replacement);

/// The first path that is free, of those with a number from 1 up between these two.
std::string unusedPath(const std::string& start, std::string_view end);

}  // namespace loopgraph
