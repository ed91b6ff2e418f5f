#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopgraph {

/// Writes files as one deed: unless keep() is called, all is put back as it was. What fails throws FileError.
class NewFiles {
public:
    NewFiles() = default;
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles();

    /// Makes the folders on the way too. Refuses if something is there already.
    void create(const std::filesystem::path& path, std::string_view text);
    /// Likewise, but leaves what is there, and says whether it has written.
    bool createIfMissing(const std::filesystem::path& path, std::string_view text);

    /// Adds a line above the one that holds `mark`, with that one's indent and line break.
    void insertLine(const std::filesystem::path& path, std::string_view mark, std::string_view line);

    void keep() { changes_.clear(); }

private:
    struct Change {
        std::filesystem::path path;
        std::optional<std::string> before;
    };

    void makeFolder(const std::filesystem::path& folder);

    std::vector<Change> changes_;
};

}  // namespace loopgraph
