#include "editor/tools/templates/new_files.hpp"

#include <cstdio>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& path, int cause) {
    throw FileError(
        concat(path.native(), ": Cannot write the file: ", std::generic_category().message(cause), "."));
}

}  // namespace

NewFiles::~NewFiles() {
    for (; !changes_.empty(); changes_.pop_back()) {
        const auto& [path, before] = changes_.back();
        try {
            before ? writeAtomically(path, *before) : static_cast<void>(std::remove(path.c_str()));
        } catch (const FileError&) {
            // The failure that caused this rollback is the one to report.
        }
    }
}

void NewFiles::create(const fs::path& path, std::string_view text) {
    if (!createIfMissing(path, text))
        throw FileError(concat(path.native(), ": It is there already, so nothing was written."));
}

bool NewFiles::createIfMissing(const fs::path& path, std::string_view text) {
    makeFolder(path.parent_path());
    std::FILE* file = std::fopen(path.c_str(), "wx");
    if (!file && errno == EEXIST) return false;
    if (!file) failToWrite(path, errno);
    changes_.push_back({path});
    const bool isWritten = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) != 0 || !isWritten) failToWrite(path, errno);
    return true;
}

void NewFiles::copy(const fs::path& from, const fs::path& to) {
    create(to, "");
    std::error_code error;
    if (fs::copy_file(from, to, fs::copy_options::overwrite_existing, error))
        fs::permissions(to, fs::perms::owner_write, fs::perm_options::add, error);
    if (error) throw FileError(concat(from.native(), ": Cannot copy the file: ", error.message(), "."));
}

void NewFiles::makeFolder(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    makeFolder(folder.parent_path());
    if (fs::create_directory(folder, error)) changes_.push_back({folder});
    if (error) throw FileError(concat(folder.native(), ": Cannot make the folder: ", error.message(), "."));
}

void NewFiles::insertLine(const fs::path& path, std::string_view mark, std::string_view line) {
    const std::string before = readBytes(path);
    const std::size_t at = before.find(mark);
    if (at == std::string::npos) {
        throw FileError(concat(path.native(),
                               ": Nothing was written, as it lacks the comment that says where ", cited(line),
                               " goes. Put this back: ", mark));
    }
    const std::size_t start = before.rfind('\n', at) + 1;
    const std::string indent = before.substr(start, before.find_first_not_of(" \t", start) - start);
    const char* lineBreak = before.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    writeAtomically(path, std::string(before).insert(start, concat(indent, line, lineBreak)));
    changes_.push_back({path, before});
}

}  // namespace loopgraph
