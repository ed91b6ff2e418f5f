#include "editor/tools/pack/destination.hpp"

#include <cstdlib>
#include <fstream>
#include <set>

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

std::uintmax_t sizeOf(const Item& item) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(item.source, error);
    return error ? item.text.size() : size;
}

void writeInto(const fs::path& folder, const Item& item) {
    const fs::path path = folder / item.path;
    fs::create_directories(path.parent_path());
    if (item.source.empty()) {
        std::ofstream file(path, std::ios::binary);
        if (!(file << item.text << std::flush)) throwErrno();
    } else {
        if (!std::ifstream(item.source)) {
            throw FileError(concat(item.source.native(), ": Cannot read the file: ",
                                   std::generic_category().message(errno), ". Nothing was written."));
        }
        fs::copy_file(item.source, path);
    }
    fs::permissions(path, static_cast<fs::perms>(item.isProgram ? 0755 : 0644));
}

}  // namespace

bool isPack(const std::string& folder) {
    std::error_code ignored;
    return fs::is_regular_file(fs::path(folder) / manifest, ignored);
}

std::uintmax_t sizeOf(const Items& items) {
    std::uintmax_t size = 0;
    for (const Item& item : items) size += sizeOf(item);
    return size;
}

Destination::Destination(const Order& order) : order_(order) {
    if (order.folder.empty()) throw FileError("The name of the folder is empty.");
    try {
        path_ = fs::weakly_canonical(fs::absolute(order.folder));
        if (!path_.has_filename()) path_ = path_.parent_path();
        requireFree();
    } catch (const std::system_error& error) {
        refuse(concat("Cannot write there: ", error.code().message(), "."));
    }
}

void Destination::requireFree() const {
    if (!fs::exists(fs::symlink_status(path_))) return;
    if (!fs::is_directory(path_)) refuse("It is there already, and is no folder.");
    if (liesIn(fs::weakly_canonical(fs::absolute(order_.game)), path_))
        refuse("The game itself lies in this folder. Name a new one.");
    if (std::error_code ignored; fs::equivalent(path_, ".", ignored))
        refuse("This is the working directory. Name a new folder.");
    if (fs::is_empty(path_)) return;
    if (!isPack(path_)) refuse("The folder is not empty, and is no packed game. Name a new one.");
    if (!order_.replaces) refuse("A packed game is there already. --force replaces it.");
    requireOnlyPacked();
}

void Destination::requireOnlyPacked() const {
    std::set<std::string> packed{manifest};
    std::ifstream list(path_ / manifest);
    for (std::string name; std::getline(list, name, '\0');) packed.insert(name);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path_)) {
        const std::string name = entry.path().lexically_relative(path_);
        if (fs::is_directory(entry.symlink_status()) || packed.contains(name)) continue;
        refuse(concat(cited(name), " has been added to this packed game, and would be lost. Move it away."));
    }
}

void Destination::write(const Items& items, const std::function<void(double)>& afterEach) const {
    try {
        fs::path nearest = path_.parent_path();
        while (!fs::exists(nearest)) nearest = nearest.parent_path();
        const TemporaryFolder temporary(nearest);

        Item list{manifest};
        const auto total = static_cast<double>(sizeOf(items));
        double written = 0;
        for (const Item& item : items) {
            writeInto(temporary / "new", item);
            list.text += item.path + '\0';
            written += static_cast<double>(sizeOf(item));
            afterEach(written / total);
        }
        writeInto(temporary / "new", list);
        moveIn(temporary / "new", temporary / "old");
    } catch (const std::system_error& error) {
        refuse(concat("Cannot write there: ", error.code().message(), "."));
    }
}

void Destination::moveIn(const fs::path& fresh, const fs::path& aside) const {
    requireFree();  // Time has passed.
    fs::create_directories(path_.parent_path());
    const bool isTaken = fs::exists(path_);
    if (isTaken) fs::rename(path_, aside);
    std::error_code error;
    fs::rename(fresh, path_, error);
    if (!error) return;
    if (isTaken) fs::rename(aside, path_);
    throw std::system_error(error);
}

void Destination::refuse(std::string_view cause) const {
    throw FileError(concat(order_.folder, ": ", cause, " Nothing was written."));
}

}  // namespace loopgraph::pack
