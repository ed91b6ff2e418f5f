#include "editor/tools/pack/destination.hpp"

#include <cstdlib>
#include <fstream>
#include <set>

#include "core/assets/folder_listing.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"

namespace loopgraph::pack {
namespace {

/// Marks a pack, and lists its files with a zero byte after each: any others are the user's.
constexpr auto manifest = "runtime/packed-by-loopgraph";

[[noreturn]] void throwErrno() {
    throw std::system_error(errno, std::generic_category());
}

class TemporaryFolder {
public:
    explicit TemporaryFolder(const fs::path& parent) : path_(parent / ".loopgraph-pack-XXXXXX") {
        if (!::mkdtemp(path_.data())) throwErrno();
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    fs::path operator/(const char* name) const { return fs::path(path_) / name; }

private:
    std::string path_;
};

std::uintmax_t sizeOf(const PackEntry& entry) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(entry.source, error);
    return error ? entry.text.size() : size;
}

void writeInto(const fs::path& folder, const PackEntry& entry) {
    const fs::path path = folder / entry.path;
    fs::create_directories(path.parent_path());
    if (entry.source.empty()) {
        std::ofstream file(path, std::ios::binary);
        if (!(file << entry.text << std::flush)) throwErrno();
    } else {
        if (!std::ifstream(entry.source)) {
            throw FileError(concat(entry.source.native(), ": Cannot read the file: ",
                                   std::generic_category().message(errno), ". Nothing was written."));
        }
        fs::copy_file(entry.source, path);
    }
    fs::permissions(path, static_cast<fs::perms>(entry.isProgram ? 0755 : 0644));
    if (entry.adjust) entry.adjust(path);
}

fs::path realFolderOf(const PackOptions& options) {
    const fs::path path = fs::weakly_canonical(fs::absolute(options.output));
    return path.has_filename() ? path : path.parent_path();
}

void requireOnlyPackedFiles(const fs::path& folder, const PackOptions& options) {
    std::set<std::string> packed{manifest};
    std::ifstream list(folder / manifest);
    for (std::string name; std::getline(list, name, '\0');) packed.insert(name);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const std::string name = entry.path().lexically_relative(folder);
        if (fs::is_directory(entry.symlink_status()) || packed.contains(name)) continue;
        refuseOutput(
            options,
            concat(cited(name), " has been added to this packed game, and would be lost. Move it away."));
    }
}

void replaceFolder(const fs::path& folder, const fs::path& fresh, const fs::path& aside) {
    fs::create_directories(folder.parent_path());
    const bool isTaken = fs::exists(folder);
    if (isTaken) fs::rename(folder, aside);
    std::error_code error;
    fs::rename(fresh, folder, error);
    if (!error) return;
    if (isTaken) fs::rename(aside, folder);
    throw std::system_error(error);
}

}  // namespace

void refuseOutput(const PackOptions& options, std::string_view cause) {
    throw FileError(concat(options.output, ": ", cause, " Nothing was written."));
}

bool isPackFolder(const std::string& folder) {
    std::error_code ignored;
    return fs::is_regular_file(fs::path(folder) / manifest, ignored);
}

std::uintmax_t sizeOf(const PackEntries& entries) {
    std::uintmax_t size = 0;
    for (const PackEntry& entry : entries) size += sizeOf(entry);
    return size;
}

void requireFreeFolder(const PackOptions& options) try {
    if (options.output.empty()) throw FileError("The name of the folder is empty.");
    const fs::path folder = realFolderOf(options);
    if (!fs::exists(fs::symlink_status(folder))) return;
    if (!fs::is_directory(folder)) refuseOutput(options, "It is there already, and is no folder.");
    if (liesIn(gameFolderOf(options.game), folder))
        refuseOutput(options, "The game itself lies in this folder. Name a new one.");
    if (std::error_code ignored; fs::equivalent(folder, ".", ignored))
        refuseOutput(options, "This is the working directory. Name a new folder.");
    if (fs::is_empty(folder)) return;
    if (!isPackFolder(folder))
        refuseOutput(options, "The folder is not empty, and is no packed game. Name a new one.");
    if (!options.replace) refuseOutput(options, "A packed game is there already. --force replaces it.");
    requireOnlyPackedFiles(folder, options);
} catch (const std::system_error& error) {
    refuseOutput(options, concat("Cannot write there: ", error.code().message(), "."));
}

void writeFolder(const PackEntries& entries, const PackOptions& options,
                 const std::function<void(double)>& afterEach) try {
    const fs::path folder = realFolderOf(options);
    fs::path nearest = folder.parent_path();
    while (!fs::exists(nearest)) nearest = nearest.parent_path();
    const TemporaryFolder temporary(nearest);

    PackEntry list{manifest};
    const auto total = static_cast<double>(sizeOf(entries));
    double written = 0;
    for (const PackEntry& entry : entries) {
        writeInto(temporary / "new", entry);
        list.text += entry.path + '\0';
        written += static_cast<double>(sizeOf(entry));
        afterEach(written / total);
    }
    writeInto(temporary / "new", list);
    requireFreeFolder(options);  // Again, as copying has taken a while.
    replaceFolder(folder, temporary / "new", temporary / "old");
} catch (const std::system_error& error) {
    refuseOutput(options, concat("Cannot write there: ", error.code().message(), "."));
}

}  // namespace loopgraph::pack
