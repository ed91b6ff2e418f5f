#include <algorithm>
#include <array>
#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "core/platform/platform.hpp"
#include "core/platform/posix/sqlite_save.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

struct FileDescriptor {
    explicit FileDescriptor(int opened) : number(opened) {}
    FileDescriptor(const FileDescriptor&) = delete;
    FileDescriptor& operator=(const FileDescriptor&) = delete;
    ~FileDescriptor() {
        if (number >= 0) ::close(number);
    }

    int number;
};

[[noreturn]] void failOnFile(const std::string& path, std::string_view verb, int error) {
    throw FileError(
        concat(path, ": Cannot ", verb, " the file: ", std::generic_category().message(error), "."));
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

/// Only root may keep another user as the owner, but any member may keep the group. Some file systems have
/// no permissions at all, so a refusal is no reason to fail.
void copyPermissions(const fs::path& path, const struct stat& from, int descriptor) {
    for (const uid_t owner : {from.st_uid, static_cast<uid_t>(-1)}) {
        if (::fchown(descriptor, owner, from.st_gid) == 0) break;
    }
    ::fchmod(descriptor, from.st_mode & 07777U);
    constexpr const char* accessList = "system.posix_acl_access";
    std::array<char, 4096> list{};
    if (const ssize_t size = ::getxattr(path.c_str(), accessList, list.data(), list.size()); size > 0)
        ::fsetxattr(descriptor, accessList, list.data(), size, 0);
}

class ThreadTask final : public BackgroundTask {
public:
    explicit ThreadTask(Work work) : work_(std::move(work)), thread_([this] { run(); }) {}
    ~ThreadTask() override {
        raise(isStopped_);
        thread_.join();
    }

    void wake() override { raise(isWoken_); }

private:
    void raise(bool& flag) {
        const std::lock_guard lock(mutex_);
        if (!std::exchange(flag, true)) raised_.notify_one();
    }

    void run() {
        for (bool goesOn = true; goesOn;) {
            const auto delay = work_();
            std::unique_lock lock(mutex_);
            if (delay) {
                raised_.wait_for(lock, *delay, [&] { return isStopped_; });
            } else {
                raised_.wait(lock, [&] { return isStopped_ || isWoken_; });
            }
            isWoken_ = false;
            goesOn = !isStopped_;
        }
    }

    Work work_;
    std::mutex mutex_;
    std::condition_variable raised_;
    bool isWoken_ = false;
    bool isStopped_ = false;
    std::thread thread_;
};

class PosixPlatform final : public Platform {
public:
    FileStatus status(const std::string& path) override {
        using enum FileKind;
        struct stat file {};
        if (::stat(path.c_str(), &file) == 0) {
            const auto kind = S_ISREG(file.st_mode) ? File : S_ISDIR(file.st_mode) ? Folder : Other;
            return {kind, static_cast<std::uint64_t>(file.st_size),
                    file.st_ctim.tv_sec * std::int64_t{1'000'000'000} + file.st_ctim.tv_nsec};
        }
        if ((errno != ENOENT && errno != ENOTDIR) || ::lstat(path.c_str(), &file) == 0) return {Unreachable};
        const fs::path folder = fs::path(path).parent_path();
        return {!folder.empty() && status(folder).kind == Unreachable ? Unreachable : Missing};
    }

    std::string realPath(const std::string& path) override {
        std::error_code error;
        const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
        if (error) return path;
        // A link that is still there is a broken one.
        const fs::path target = fs::read_symlink(real, error);
        return error ? real : (real.parent_path() / target).lexically_normal();
    }

    std::vector<std::string> list(const std::string& folder) override {
        std::error_code error;
        std::vector<std::string> names;
        for (fs::directory_iterator entry(folder, error); entry != fs::end(entry); entry.increment(error))
            names.push_back(entry->path().filename());
        return names;
    }

    std::string read(const std::optional<std::string>& path, std::size_t mostBytes) override {
        const FileDescriptor file(path ? ::open(path->c_str(), O_RDONLY | O_CLOEXEC) : ::dup(STDIN_FILENO));
        if (file.number < 0) failOnFile(path.value_or("<stdin>"), "read", errno);
        std::string bytes;
        std::array<char, 65536> block{};
        if (path) bytes.reserve(std::min<std::size_t>(status(*path).size, mostBytes + block.size()));
        while (bytes.size() <= mostBytes) {
            const ssize_t count = ::read(file.number, block.data(), block.size());
            if (count == 0) break;
            if (count > 0) bytes.append(block.data(), count);
            if (count < 0 && errno != EINTR) failOnFile(path.value_or("<stdin>"), "read", errno);
        }
        return bytes;
    }

    TailWriter create(const std::string& path) override {
        replace(path, "");
        const auto file = std::make_shared<FileDescriptor>(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (file->number < 0) failOnFile(path, "write", errno);
        return [file, path](std::size_t offset, std::string_view bytes) {
            const auto start = static_cast<off_t>(offset);
            if (::lseek(file->number, start, SEEK_SET) == start && writeAll(file->number, bytes)) return;
            const int cause = errno;
            failOnFile(path, "write", ::ftruncate(file->number, start) == 0 ? cause : errno);
        };
    }

    void makeFolder(const std::string& path) override {
        std::error_code error;
        fs::create_directories(path, error);
        if (error) failOnFile(path, "write", error.value());
    }

    void replace(const std::string& path, std::string_view bytes) override {
        const fs::path target = realPath(path);
        struct stat old {};
        const bool exists = ::stat(target.c_str(), &old) == 0;
        if (!exists && errno != ENOENT) failOnFile(path, "write", errno);
        if (exists && !S_ISREG(old.st_mode))
            throw FileError(concat(path, ": Cannot write there: it is no ordinary file."));
        // A rename would replace even a file that its owner has made read-only.
        if (exists && ::access(target.c_str(), W_OK) != 0) failOnFile(path, "write", errno);

        fs::path temporary;
        const FileDescriptor file(createTemporary(target.parent_path(), temporary));
        if (file.number < 0) failOnFile(path, "write", errno);
        if (exists) copyPermissions(target, old, file.number);
        if (!writeAll(file.number, bytes) || ::fsync(file.number) != 0 ||
            ::rename(temporary.c_str(), target.c_str()) != 0) {
            const int cause = errno;
            ::unlink(temporary.c_str());
            failOnFile(path, "write", cause);
        }
        const FileDescriptor folder(::open(target.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        ::fsync(folder.number);
    }

    std::unique_ptr<SaveStorage> openSave(const SaveLocation& location, SaveStorage::Warn warn) override {
        return openSqliteSave(location, std::move(warn));
    }

    std::string dataFolder() override {
        // The XDG specification says that a relative path is to be ignored.
        if (const char* data = std::getenv("XDG_DATA_HOME"); data && *data == '/') return data;
        const char* home = std::getenv("HOME");
        if (const passwd* user = home && *home == '/' ? nullptr : ::getpwuid(::getuid())) home = user->pw_dir;
        return concat(home ? home : "", "/.local/share");
    }

    std::string programPath() override {
        // A game's own editor is a program elsewhere, which has this code from a shared library.
        static const char inThisFile = 0;
        Dl_info symbol{};
        link_map* file = nullptr;
        ::dladdr1(&inThisFile, &symbol, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP);
        std::error_code ignored;
        if (file && *file->l_name != 0) return fs::canonical(file->l_name, ignored);
        return fs::read_symlink("/proc/self/exe", ignored);
    }

    void print(std::string_view bytes, bool flushes) override {
        std::fwrite(bytes.data(), 1, bytes.size(), stdout);
        if (flushes) std::fflush(stdout);
        if (std::ferror(stdout))
            throw FileError(concat("<stdout>: Cannot write: ", std::generic_category().message(errno), "."));
    }

    void printError(std::string_view bytes) override {
        std::fflush(stdout);
        std::fwrite(bytes.data(), 1, bytes.size(), stderr);
    }

    void surviveFailedWrites() override {
        for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
    }

    std::chrono::duration<double> now() override {
        return std::chrono::steady_clock::now().time_since_epoch();
    }

    std::unique_ptr<BackgroundTask> startTask(BackgroundTask::Work work) override {
        return std::make_unique<ThreadTask>(std::move(work));
    }
};

}  // namespace

Platform& systemPlatform() {
    static PosixPlatform instance;
    return instance;
}

}  // namespace loopgraph
