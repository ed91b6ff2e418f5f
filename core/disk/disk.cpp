#include "core/disk/disk.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/model/game.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }
    int number() const { return number_; }

private:
    int number_;
};

[[noreturn]] void fail(const std::string& path, std::string_view verb, int error) {
    throw FileError(
        concat(path, ": Cannot ", verb, " the file: ", std::generic_category().message(error), "."));
}

/// Stops just past the limit, which Source then reports.
std::string readAll(int descriptor, const std::string& name) {
    std::string bytes;
    std::array<char, 65536> block{};
    if (struct stat file{}; ::fstat(descriptor, &file) == 0)
        bytes.reserve(std::min<std::size_t>(file.st_size, limits::fileBytes + block.size()));
    while (bytes.size() <= limits::fileBytes) {
        const ssize_t count = ::read(descriptor, block.data(), block.size());
        if (count == 0) break;
        if (count > 0) bytes.append(block.data(), count);
        if (count < 0 && errno != EINTR) fail(name, "read", errno);
    }
    return bytes;
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) bytes.remove_prefix(count);
        if (count < 0 && errno != EINTR) return false;
    }
    return true;
}

/// Makes a new hidden file in the folder, and names it in `path`.
int createTemporary(const fs::path& folder, fs::path& path) {
    for (int attempt = 0;; ++attempt) {
        path = folder / concat(".loopgraph-", ::getpid(), "-", attempt, ".tmp");
        const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
}

/// Some file systems have no permissions, and few users may give a file away: no reason to lose the save.
void copyPermissions(const struct stat& from, int descriptor) {
    [[maybe_unused]] const int refused = ::fchown(descriptor, from.st_uid, from.st_gid);
    ::fchmod(descriptor, from.st_mode & 07777U);
}

}  // namespace

std::string readBytes(const std::string& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.number() < 0) fail(path, "read", errno);
    return readAll(file.number(), path);
}

Source readSource(const std::string& path) {
    return {path, readBytes(path)};
}

Source readStandardInput() {
    const std::string name = "<stdin>";
    return {name, readAll(STDIN_FILENO, name)};
}

std::vector<std::string> filesIn(const std::string& folder, std::string_view suffix) {
    std::error_code error;
    std::vector<std::string> paths;
    for (fs::directory_iterator entry(folder, error); entry != fs::end(entry); entry.increment(error)) {
        // Hidden files are the litter of editors and archivers: `.#castle.play`, `._castle.loops.json`.
        const std::string name = entry->path().filename();
        if (name.ends_with(suffix) && !name.starts_with('.')) paths.push_back(entry->path());
    }
    std::ranges::sort(paths);
    return paths;
}

std::string unusedPath(const std::string& start, std::string_view end) {
    std::error_code ignored;
    int number = 1;
    while (fs::exists(fs::symlink_status(concat(start, number, end), ignored))) ++number;
    return concat(start, number, end);
}

void writeAtomically(const std::string& path, std::string_view bytes) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(path, error), error);
    if (error) fail(path, "write", error.value());

    struct stat old {};
    const bool exists = ::stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        throw FileError(concat(path, ": Cannot write there: it is no ordinary file."));
    // A rename would replace even a file that its owner has made read-only.
    if (exists && ::access(target.c_str(), W_OK) != 0) fail(path, "write", errno);

    fs::path temporary;
    const Descriptor file(createTemporary(target.parent_path(), temporary));
    if (file.number() < 0) fail(path, "write", errno);
    if (exists) copyPermissions(old, file.number());
    if (!writeAll(file.number(), bytes) || ::fsync(file.number()) != 0 ||
        ::rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        ::unlink(temporary.c_str());
        fail(path, "write", cause);
    }
    const Descriptor folder(::open(target.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    ::fsync(folder.number());
}

}  // namespace loopgraph
