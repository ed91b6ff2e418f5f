#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopgraph {

/// Writes files as a transaction, which is rolled back unless keep() is called. Throws FileError.
class NewFiles {
public:
    NewFiles() = default;
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles();

    /// Also makes missing parent folders. Refuses if something is there already.
    void create(const std::filesystem::path& path, std::string_view text);
    /// Likewise, but leaves what is there, and says whether it has written.
    bool createIfMissing(const std::filesystem::path& path, std::string_view text);
    /// As create(). The copy of a link or of a read-only file is an ordinary file.
    void copy(const std::filesystem::path& from, const std::filesystem::path& to);

    /// Adds a line above the one that holds `mark`, with that one's indent and line break.
    void insertLine(const std::filesystem::path& path, std::string_view mark, std::string_view line);

    void keep() { changes_.clear(); }

private:
    struct FileChange {
        std::filesystem::path path;
        std::optional<std::string> before;
    };

    void makeFolder(const std::filesystem::path& folder);

    std::vector<FileChange> changes_;
};

}  // namespace loopgraph
