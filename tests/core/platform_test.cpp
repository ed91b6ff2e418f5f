// The platform's files, and the core on a platform that a test has replaced.

#include "core/platform/platform.hpp"

#include <filesystem>

#include <sys/stat.h>

#include "core/disk/game_file.hpp"
#include "core/disk/save.hpp"
#include "loopgraph/engine.hpp"
#include "tests/cli/call.hpp"
#include "tests/core/plain_user.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
namespace fs = std::filesystem;

namespace {

/// A platform without a disk or threads, as in a browser, whose faults a test switches on.
class MemoryPlatform final : public Platform {
public:
    MemoryPlatform() { replacePlatform(this); }
    ~MemoryPlatform() override { replacePlatform(nullptr); }

    void runTasks() const {
        for (const BackgroundTask::Work* work : tasks_) (*work)();
    }

    std::map<std::string, std::string> files;
    SaveChanges saved;
    int writes = 0;
    bool failsToRead = false;
    bool failsToWrite = false;

private:
    struct MemorySave final : SaveStorage {
        explicit MemorySave(MemoryPlatform& owner) : host(owner) {}
        SavedValues readVariables() override { return host.saved.variables; }
        std::optional<std::string> read(std::string_view key) override {
            if (host.failsToRead) throw FileError("The disk is unreadable.");
            return host.saved.store[std::string(key)];
        }
        void write(const SaveChanges& changes) override {
            if (host.failsToWrite) throw FileError("The disk is full.");
            ++host.writes;
            for (const auto& [name, value] : changes.variables) host.saved.variables[name] = value;
            for (const auto& [key, value] : changes.store) host.saved.store[key] = value;
        }
        MemoryPlatform& host;
    };

    struct ManualTask final : BackgroundTask {
        ManualTask(MemoryPlatform& owner, Work given) : host(owner), work(std::move(given)) {
            host.tasks_.push_back(&work);
        }
        ~ManualTask() override { std::erase(host.tasks_, &work); }
        void wake() override {}
        MemoryPlatform& host;
        Work work;
    };

    FileStatus status(const std::string& path) override {
        return files.contains(path) ? FileStatus{FileKind::File, files[path].size()} : FileStatus{};
    }
    std::string realPath(const std::string& path) override {
        return fs::path(path + "/").lexically_normal().parent_path();
    }
    std::vector<std::string> list(const std::string&) override { return {}; }
    std::string read(const std::optional<std::string>& path, std::size_t) override {
        return files.at(path.value());
    }
    TailWriter create(const std::string& path) override {
        files[path].clear();
        return [this, path](std::size_t at, std::string_view bytes) {
            files[path].replace(at, bytes.size(), bytes);
        };
    }
    void makeFolder(const std::string& /*path*/) override {}
    void replace(const std::string& path, std::string_view bytes) override { files[path] = bytes; }
    std::unique_ptr<SaveStorage> openSave(const SaveLocation&, SaveStorage::Warn) override {
        return std::make_unique<MemorySave>(*this);
    }
    std::string dataFolder() override { return "/data"; }
    std::string programPath() override { return ""; }
    void print(std::string_view bytes, bool) override { files["<stdout>"] += bytes; }
    void printError(std::string_view bytes) override { files["<stderr>"] += bytes; }
    void surviveFailedWrites() override {}
    std::chrono::duration<double> now() override { return {}; }
    std::unique_ptr<BackgroundTask> startTask(BackgroundTask::Work work) override {
        return std::make_unique<ManualTask>(*this, std::move(work));
    }

    std::vector<const BackgroundTask::Work*> tasks_;
};

/// A game in memory, each of whose steps counts in a variable and writes a new key.
struct CountingGame {
    CountingGame() {
        host.files["/game/a.lua"] = R"(function update()
            vars.steps = vars.steps + 1
            store.put("step " .. vars.steps, store.get("step " .. vars.steps) or true)
        end)";
        host.files["/game/a.loops.json"] = R"({"format": "loopgraph", "version": 1, "start": "a",
            "variables": [{"name": "steps", "initial": 0, "saved": true, "scripted": true}],
            "loops": [{"id": "a", "home": true, "script": "a.lua"}]})";
        const auto onWarning = [this](std::string_view line) { warnings.emplace_back(line); };
        engine.emplace("/game/a.loops.json", Options{.saveFolder = "/saves", .onWarning = onWarning});
    }

    void step(int count) {
        for (int step = 0; step < count; ++step) engine->step();
    }

    /// The saved count, and how many keys are saved.
    std::string saved() {
        const auto keys =
            std::ranges::count_if(host.saved.store, [](const auto& entry) { return !!entry.second; });
        return concat(toText(host.saved.variables["steps"]), " ", keys);
    }

    MemoryPlatform host;
    std::vector<std::string> warnings;
    std::optional<Engine> engine;
};

}  // namespace

class PlatformTest : public QObject {
    Q_OBJECT

private slots:
    void noStepWritesTheSaveItself() {
        CountingGame game;
        game.step(50);
        QCOMPARE(game.host.writes, 0);
        game.host.runTasks();
        game.host.runTasks();
        QCOMPARE(game.host.writes, 1);
        QCOMPARE(game.saved(), "50 50");
    }

    void whatCannotBeWrittenWaitsAndIsReportedOnce() {
        CountingGame game;
        game.host.failsToWrite = true;
        for (int round = 0; round < 3; ++round) {
            game.step(2);
            game.host.runTasks();
        }
        QCOMPARE(join(game.warnings, "|"), "The disk is full. The game's progress is not saved.");
        game.host.failsToWrite = false;
        game.engine->quit();
        QCOMPARE(game.saved(), "6 6");
    }

    void nothingIsWrittenOverWhatCouldNotBeRead() {
        CountingGame game;
        game.step(2);
        game.host.runTasks();
        game.host.failsToRead = true;
        game.step(1);
        game.host.failsToRead = false;
        game.step(1);
        QVERIFY(game.engine->isRunning());
        game.engine.reset();
        QCOMPARE(game.saved(), "2 2");
        VERIFY_CONTAINS(join(game.warnings, "|"), "unreadable");
    }

    void aTeammatesSaveKeepsTheGroup() {
        if (geteuid() != 0) QSKIP("Only root can make a file of another user.");
        constexpr gid_t team = 4242;
        const ScratchFolder folder;
        const std::string file = folder.write("a.loops.json", "old");
        QVERIFY(chmod(folder.path().c_str(), 0777) == 0 && chmod(file.c_str(), 0660) == 0);
        QVERIFY(chown(file.c_str(), 4241, team) == 0 && setgroups(1, &team) == 0);
        {
            const PlainUser teammate;
            writeAtomically(file, "new");
        }
        struct stat status {};
        QCOMPARE(stat(file.c_str(), &status), 0);
        QCOMPARE(status.st_gid, team);
        QCOMPARE(status.st_mode & 0777U, 0660U);
    }

    void aBrokenLinkIsNeverReplaced() {
        const ScratchFolder folder;
        fs::create_symlink("away/a.loops.json", folder.path("link"));
        VERIFY_CONTAINS(errorOf([&] { writeAtomically(folder.path("link"), "new"); }), "Cannot write");
        fs::create_directory(folder.path("away"));
        writeAtomically(folder.path("link"), "new");
        QCOMPARE(readBytes(folder.path("away/a.loops.json")), "new");
    }

    void scriptsLieBesideTheRealFileOfALinkedGame() {
        const ScratchFolder folder;
        folder.write("game/a.lua", "");
        folder.write("game/g.loops.json", R"({"format": "loopgraph", "version": 1, "start": "a",
            "loops": [{"id": "a", "home": true, "script": "a.lua"}]})");
        const std::string link = folder.path("link.loops.json");
        fs::create_symlink("game/g.loops.json", link);
        QCOMPARE(Call({"check", link}).finish(), 0);
        QCOMPARE(Call({"add-loop", link, "cave"}).finish(), 0);
        QCOMPARE(folder.listing(), "game link.loops.json");
        QVERIFY(fs::exists(folder.path("game/cave.lua")) && fs::is_symlink(link));
    }
};

QTEST_GUILESS_MAIN(PlatformTest)
#include "platform_test.moc"
