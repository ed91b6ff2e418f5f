#include "player/web/host/page_platform.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "core/platform/platform.hpp"
#include "player/web/host/page.hpp"
#include "player/web/host/page_save.hpp"

namespace loopgraph::page {
namespace {

class PageTask;
std::vector<PageTask*> allTasks;
std::string createdBytes;

class PageTask final : public BackgroundTask {
public:
    explicit PageTask(Work work) : work_(std::move(work)) { allTasks.push_back(this); }
    ~PageTask() override { std::erase(allTasks, this); }

    void wake() override { due_ = due_.value_or(0); }

    /// Gives when it is due next.
    std::optional<double> runIfDue(double time) {
        if (!due_ || *due_ > time) return due_;
        const auto delay = work_();
        return due_ =
                   delay ? std::optional(time + std::chrono::duration<double>(*delay).count()) : std::nullopt;
    }

private:
    Work work_;
    std::optional<double> due_ = 0;
};

class PagePlatform final : public Platform {
public:
    FileStatus status(const std::string& path) override {
        const double size = fileSize(plainPath(path));
        return size < 0 ? FileStatus() : FileStatus{FileKind::File, static_cast<std::uint64_t>(size)};
    }
    std::string realPath(const std::string& path) override {
        return plainPath(path.starts_with('/') ? path : concat(gameFolder, path));
    }
    std::vector<std::string> list(const std::string& /*folder*/) override { return {}; }
    void makeFolder(const std::string& /*path*/) override {}

    std::string read(const std::optional<std::string>& path, std::size_t /*mostBytes*/) override {
        if (!path || status(*path).kind != FileKind::File)
            throw FileError(concat(path.value_or("<stdin>"), ": There is no such file."));
        readFile(plainPath(*path));
        return takeInbox();
    }
    void replace(const std::string& path, std::string_view bytes) override {
        if (!writeFile(plainPath(path), bytes)) throw FileError("The browser refuses to store data.");
    }
    TailWriter create(const std::string& /*path*/) override {
        createdBytes.clear();
        return [](std::size_t offset, std::string_view bytes) {
            createdBytes.replace(offset, bytes.npos, bytes);
        };
    }

    std::unique_ptr<SaveStorage> openSave(const SaveLocation& location, SaveStorage::Warn /*warn*/) override {
        return openPageSave(location.folder + "/save");
    }
    std::string dataFolder() override { return std::string(storageFolder); }
    std::string programPath() override { return ""; }

    void print(std::string_view bytes, bool /*flushes*/) override { log(bytes, false); }
    void printError(std::string_view bytes) override { log(bytes, true); }
    void surviveFailedWrites() override {}

    std::chrono::duration<double> now() override {
        return std::chrono::duration<double, std::milli>(page::now());
    }
    bool hasThreads() override { return false; }
    std::unique_ptr<BackgroundTask> startTask(BackgroundTask::Work work) override {
        return std::make_unique<PageTask>(std::move(work));
    }
};

}  // namespace

std::optional<double> runTasks() {
    std::optional<double> next;
    for (PageTask* task : allTasks) {
        if (const auto due = task->runIfDue(platform().now().count()))
            next = std::min(*due, next.value_or(*due));
    }
    return next;
}

const std::string& createdFile() {
    return createdBytes;
}

std::string plainPath(std::string_view path) {
    return std::filesystem::path(path).lexically_normal();
}

}  // namespace loopgraph::page

loopgraph::Platform& loopgraph::systemPlatform() {
    static page::PagePlatform instance;
    return instance;
}
