// Whatever happens to the disk, a game, a save and a store lose nothing.

#include <csignal>
#include <filesystem>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/disk/disk_store.hpp"
#include "core/disk/game_file.hpp"
#include "core/disk/save_keeper.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/texts.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
namespace fs = std::filesystem;

namespace {

/// A program that has one text on disk, and has it open.
struct Holder {
    std::function<std::string()> get;
    /// Says whether it is on disk.
    std::function<bool(const std::string&)> put;
};

/// A folder with one of the three in it.
struct Disk {
    Holder open() {
        const auto tell = [this](const std::string& message) { messages += message + "\n"; };
        if (kind == "store") {
            const auto store = std::make_shared<DiskStore>(folder, tell);
            return {[store] { return store->get("text").value_or(""); },
                    [store](const std::string& text) { return store->put("text", text), store->flush(); }};
        }
        if (kind == "save") {
            const auto save = std::make_shared<SaveKeeper>(folder, tell);
            save->note({{"text", ""}});
            return {[save] { return save->values().empty() ? "" : toText(save->values().at("text")); },
                    [save](const std::string& text) {
                        return save->note({{"text", text}}), save->flush();
                    }};
        }
        const std::string path = folder + "/a.loops.json";
        return {[path] { return loadGame(path).title; },
                [path, tell](const std::string& text) {
                    const std::string error = errorOf([&] { saveGame(path, {.title = text}); });
                    if (!error.empty()) tell(error);
                    return error.empty();
                }};
    }

    void deleteFiles() const {
        for (const auto& file : fs::directory_iterator(folder)) fs::remove(file);
    }

    std::string kind;
    ScratchFolder scratch;
    std::string folder = [&] {
        return fs::create_directory(scratch.path("100% ?#")), scratch.path("100% ?#");
    }();
    std::string messages;
};

/// A limit on the size of files stands in for a disk that fills.
auto leaveRoomFor(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{bytes, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    return qScopeGuard([usual] { setrlimit(RLIMIT_FSIZE, &usual); });
}

/// Permissions do not bind root, who is therefore somebody else for a while.
class PlainUser {
public:
    PlainUser() : wasRoot_(geteuid() == 0 && setresuid(nobody, nobody, 0) == 0) {}
    ~PlainUser() {
        if (wasRoot_ && setresuid(0, 0, 0) != 0) qFatal("There is no way back to being root.");
    }

private:
    static constexpr uid_t nobody = 65534;
    bool wasRoot_;
};

bool canBePlainUser() {
    return geteuid() != 0 && QTemporaryDir().isValid();
}

}  // namespace

class DiskFaultsTest : public QObject {
    Q_OBJECT

    static void addKinds() {
        QTest::addColumn<std::string>("kind");
        for (const char* kind : {"game", "save", "store"}) QTest::newRow(kind) << std::string(kind);
    }

private slots:
    void aFullDisk_data() { addKinds(); }
    void aFullDisk() {
        QFETCH(std::string, kind);
        const std::string large(200'000, 'x');
        for (const rlim_t room : {0, 100, 5000, 40'000, 150'000}) {
            Disk disk{kind};
            QVERIFY(disk.open().put("old"));
            Holder holder;
            std::array<std::string, 2> seen;
            bool isWritten = true;
            {
                // QtTest's own output may go to a file, so nothing is asserted in here.
                const auto full = leaveRoomFor(room);
                holder = disk.open();
                seen[0] = holder.get();
                isWritten = holder.put(large);
                seen[1] = disk.open().get();
            }
            QCOMPARE(join(seen, " "), "old old");
            QVERIFY(!isWritten);
            VERIFY_CONTAINS(disk.messages, disk.folder);
            QVERIFY(holder.put(large) && disk.open().get() == large);
            holder = {};
            QCOMPARE(std::distance(fs::directory_iterator(disk.folder), {}), 1);
        }
    }

    void aReadOnlyFolder_data() { addKinds(); }
    void aReadOnlyFolder() {
        QFETCH(std::string, kind);
        const PlainUser user;
        if (!canBePlainUser()) QSKIP("This machine has no plain user to be.");
        Disk disk{kind};
        QVERIFY(disk.open().put("old"));
        fs::permissions(disk.folder, fs::perms::owner_read | fs::perms::owner_exec);
        const Holder holder = disk.open();
        QCOMPARE(holder.get(), "old");
        QVERIFY(!holder.put("new"));
        VERIFY_CONTAINS(disk.messages, disk.folder);
        QCOMPARE(disk.open().get(), "old");
        fs::permissions(disk.folder, fs::perms::owner_all);
        QVERIFY(holder.put("new"));
        QCOMPARE(disk.open().get(), "new");
    }

    void whatCouldNotBeReadIsNotWrittenOver() {
        const PlainUser user;
        if (!canBePlainUser()) QSKIP("This machine has no plain user to be.");
        for (const char* kind : {"save", "store"}) {
            Disk disk{kind};
            QVERIFY(disk.open().put("level 9"));
            fs::permissions(disk.folder, fs::perms::none);
            const Holder holder = disk.open();
            const std::string seen = holder.get();
            fs::permissions(disk.folder, fs::perms::owner_all);
            QCOMPARE(seen, "");
            QVERIFY(!holder.put("level 1"));
            VERIFY_CONTAINS(disk.messages, disk.folder);
            QCOMPARE(disk.open().get(), "level 9");
        }
    }

    void aVanishedFile_data() { addKinds(); }
    void aVanishedFile() {
        QFETCH(std::string, kind);
        Disk disk{kind};
        const Holder holder = disk.open();
        QVERIFY(holder.put("old"));
        disk.deleteFiles();
        QVERIFY(holder.put("new"));
        QCOMPARE(disk.open().get(), "new");
        // A game's folder is the user's, and is not made again.
        fs::remove_all(disk.folder);
        QCOMPARE(holder.put("newer"), kind != "game");
        if (kind != "game") QCOMPARE(disk.open().get(), "newer");
    }

    void aVanishedStoreKeepsItsOtherKeysAndAReplacedOneIsLeftInPlace() {
        Disk disk{"store"};
        Disk backup{"store"};
        QVERIFY(backup.open().put("from the backup"));
        const std::string file = disk.folder + "/store.sqlite";
        DiskStore store(disk.folder, [&](const std::string& message) { disk.messages += message; });
        store.put("text", "old");
        QVERIFY(store.flush() && fs::remove(file));
        store.put("other", "1");
        QVERIFY(store.flush());
        QCOMPARE(disk.open().get(), "old");

        fs::rename(backup.folder + "/store.sqlite", file);
        store.put("other", "2");
        QVERIFY(store.flush());
        QCOMPARE(disk.open().get(), "from the backup");
        VERIFY_CONTAINS(disk.messages, "store.rescued-1.sqlite");
        fs::rename(disk.folder + "/store.rescued-1.sqlite", backup.folder + "/store.sqlite");
        QCOMPARE(backup.open().get(), "old");
    }

    /// Passing the limit on a file's size kills a process, and so at an exact byte of what it writes.
    void aKillInMidSave_data() { addKinds(); }
    void aKillInMidSave() {
        QFETCH(std::string, kind);
        Disk disk{kind};
        QVERIFY(disk.open().put("old"));
        for (rlim_t bytes = 0; bytes < 200'000; bytes = bytes * 2 + 11) {
            const pid_t writer = fork();
            QVERIFY(writer >= 0);
            if (writer == 0) {
                const auto full = leaveRoomFor(bytes);
                std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
                _exit(disk.open().put(std::string(200'000, 'x')));
            }
            int status = 0;
            QVERIFY(waitpid(writer, &status, 0) == writer && WIFSIGNALED(status));
            QCOMPARE(disk.open().get(), "old");
        }
        QVERIFY(disk.open().put("new"));
        QCOMPARE(disk.open().get() + disk.messages, "new");
    }
};

QTEST_APPLESS_MAIN(DiskFaultsTest)
#include "disk_faults_test.moc"
