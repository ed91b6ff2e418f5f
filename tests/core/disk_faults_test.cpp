// The save's file loses nothing, whatever happens to the disk or the player.

#include <atomic>
#include <filesystem>
#include <future>

#include <sqlite3.h>
#include <sys/mman.h>

#include "core/world/digest.hpp"
#include "tests/core/plain_user.hpp"
#include "tests/core/save_folder.hpp"
#include "tests/core/sqlite_calls.hpp"

using namespace loopgraph;
using namespace loopgraph::test;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

/// Writes a word into a variable, and many times into the store.
bool writeWord(SaveFolder& saves, const std::string& word) {
    return saves.write({{"word", word}}, {{"word", word + std::string(20'000, '.')}});
}

/// The word in the variable and the one in the store.
std::string wordsIn(Save& save) {
    const std::string stored = save.get("word").value_or("none");
    return concat(save.variables().empty() ? "none" : toText(save.variables().at("word")), " ",
                  stored.substr(0, stored.find('.')));
}

std::string wordsIn(SaveFolder& saves) {
    return wordsIn(*saves.open());
}

/// As a tool for databases would.
void runSql(const std::string& path, const char* sql) {
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    QCOMPARE(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
}

/// As release 1 left it when it was killed: all of the store is still in the log.
void writeRelease1Save(const SaveFolder& saves) {
    fs::create_directories(saves.path);
    writeAtomically(saves.path + "/save.json",
                    R"({"format": "loopgraph-save", "version": 1, "variables": {"word": "old"}})");
    sqlite3* store = nullptr;
    sqlite3_open((saves.path + "/store.sqlite").c_str(), &store);
    sqlite3_db_config(store, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    const auto checksum = static_cast<std::int64_t>(Digest().add("word"s, "old"s).value());
    const std::string sql = concat(
        "PRAGMA journal_mode = WAL;"
        "CREATE TABLE store (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER);"
        "INSERT INTO store VALUES (CAST('word' AS BLOB), CAST('old' AS BLOB), ",
        checksum, ")");
    QCOMPARE(sqlite3_exec(store, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(store);
    QCOMPARE(saves.listing(), "save.json store.sqlite store.sqlite-shm store.sqlite-wal");
}

}  // namespace

class DiskFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { beforeDiskCall = {}; }

    void aKillAtAnyCallLeavesTheOldOrTheNew() {
        std::vector<std::string> found;
        for (bool isKilled = true; isKilled;) {
            SaveFolder saves;
            QVERIFY(writeWord(saves, "old"));
            isKilled = killAtDiskCall(static_cast<int>(found.size()), [&] { writeWord(saves, "new"); });
            found.push_back(wordsIn(saves));
            QCOMPARE(saves.warnings, "");
        }
        QVERIFY(found.size() > 10);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        QCOMPARE(join(found, ", "), "old old, new new");
    }

    void aBackupThatIsRestoredAfterAKillIsWhole() {
        SaveFolder other;
        QVERIFY(writeWord(other, "backup"));
        for (const bool isFirstWrite : {true, false}) {
            bool isKilled = true;
            for (int call = 0; isKilled; ++call) {
                SaveFolder saves;
                QVERIFY(isFirstWrite || writeWord(saves, "old"));
                isKilled = killAtDiskCall(call, [&] { writeWord(saves, "new"); });
                fs::copy_file(other.file(), saves.file(), fs::copy_options::overwrite_existing);
                QCOMPARE(wordsIn(saves) + saves.warnings, "backup backup");
            }
        }
    }

    void aDiskThatFillsAtAnyCallLosesNothing() {
        for (int room = 0, left = -1; left < 0; ++room) {
            SaveFolder saves;
            QVERIFY(writeWord(saves, "old"));
            const auto save = saves.open();
            std::atomic<int> calls = room;
            beforeDiskCall = [&](DiskCall) { return --calls >= 0; };
            save->put("word", "new" + std::string(50'000, '.'));
            save->commit({{"word", "new"}});
            const bool isWritten = save->flush();
            left = calls.exchange(1'000'000);
            QCOMPARE(saves.warnings.empty(), isWritten);
            QVERIFY(save->flush());
            QCOMPARE(wordsIn(saves), "new new");
            beforeDiskCall = {};
        }
    }

    void theGamePlaysOnWhileTheDiskIsBusy() {
        // The journal, its folder, the journal again, the file, and the folder once the journal is deleted.
        constexpr int syncsOfACommit = 5;
        for (int busySync = 0; busySync < syncsOfACommit; ++busySync) {
            SaveFolder saves;
            QVERIFY(saves.write({}, {{"far away", "a cave"}}));
            const auto save = saves.open();
            std::promise<void> busy;
            std::promise<void> played;
            int syncs = 0;
            beforeDiskCall = [&](DiskCall call) {
                if (call != DiskCall::Sync || syncs++ != busySync) return true;
                busy.set_value();
                played.get_future().wait();
                return true;
            };
            save->put("word", "first");
            save->commit({{"word", "first"}});
            busy.get_future().wait();
            const bool readsAll = save->get("far away") == "a cave" && !save->get("nowhere");
            save->put("word", "second");
            save->commit({{"word", "second"}});
            played.set_value();
            QVERIFY(readsAll && save->flush());
            QCOMPARE(wordsIn(saves) + saves.warnings, "second second");
            beforeDiskCall = {};
        }
    }

    void aWriteProtectedSaveIsReadAndLaterWritten() {
        const PlainUser user;
        if (geteuid() == 0 || !QTemporaryDir().isValid()) QSKIP("This machine has no plain user to be.");
        for (const char* name : {"", "/save.sqlite"}) {
            SaveFolder saves;
            QVERIFY(writeWord(saves, "old"));
            fs::permissions(saves.path + name, fs::perms::owner_read | fs::perms::owner_exec);
            const auto save = saves.open();
            QCOMPARE(wordsIn(*save), "old old");
            save->commit({{"word", "new"}});
            QVERIFY(!save->flush());
            VERIFY_CONTAINS(saves.warnings, saves.file());
            fs::permissions(saves.path + name, fs::perms::owner_all);
            QVERIFY(save->flush());
            QCOMPARE(wordsIn(saves), "new old");
        }
    }

    void savesWorkWhereFilesCannotBeMapped() {
        SaveFolder saves;
        writeRelease1Save(saves);
        sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
        const auto refuse = +[](void*, size_t, int, int, int, off_t) { return MAP_FAILED; };
        QCOMPARE(system->xSetSystemCall(system, "mmap", reinterpret_cast<sqlite3_syscall_ptr>(refuse)),
                 SQLITE_OK);
        const auto restore = qScopeGuard([&] { system->xSetSystemCall(system, "mmap", nullptr); });
        QCOMPARE(wordsIn(saves), "old old");
        QVERIFY(writeWord(saves, "new"));
        QCOMPARE(wordsIn(saves) + saves.warnings, "new new");
    }

    void aLinkIntoAFolderThatIsAwayIsLeftAlone_data() {
        QTest::addColumn<QString>("linked");
        for (const char* name : {"", "/save.sqlite", "/save.json", "/store.sqlite"})
            QTest::addRow("%s.", name) << name;
    }

    void aLinkIntoAFolderThatIsAwayIsLeftAlone() {
        QFETCH(QString, linked);
        SaveFolder saves;
        writeRelease1Save(saves);
        if (linked == "/save.sqlite") saves.open();
        const std::string link = saves.path + linked.toStdString();
        fs::create_directory(saves.scratch.path("away"));
        fs::rename(link, saves.scratch.path("away/it"));
        if (linked == "/store.sqlite") fs::rename(link + "-wal", saves.scratch.path("away/it-wal"));
        fs::create_symlink(saves.scratch.path("cloud/it"), link);

        QVERIFY(!writeWord(saves, "new"));
        VERIFY_CONTAINS(saves.warnings, "link is broken");
        fs::rename(saves.scratch.path("away"), saves.scratch.path("cloud"));
        QCOMPARE(wordsIn(saves), "old old");
        QVERIFY(fs::is_symlink(link));
    }

    void aMigrationThatIsKilledAtAnyCallLosesNothing() {
        int call = 0;
        for (bool isKilled = true; isKilled; ++call) {
            SaveFolder saves;
            writeRelease1Save(saves);
            isKilled = killAtDiskCall(call, [&] { saves.open(); });
            QCOMPARE(wordsIn(saves) + saves.warnings, "old old");
            // The new file is all of the save.
            SaveFolder copy;
            fs::create_directory(copy.path);
            fs::rename(saves.file(), copy.file());
            QCOMPARE(wordsIn(copy), "old old");
            // A kill just after the commit leaves the old files under their old names.
            if (!isKilled) QCOMPARE(wordsIn(saves), "none none");
        }
        QVERIFY(call > 10);
    }

    void aWriteProtectedSaveOfRelease1IsMigrated() {
        const PlainUser user;
        if (geteuid() == 0 || !QTemporaryDir().isValid()) QSKIP("This machine has no plain user to be.");
        SaveFolder saves;
        writeRelease1Save(saves);
        for (const auto& file : fs::directory_iterator(saves.path))
            fs::permissions(file, fs::perms::owner_read);
        QCOMPARE(wordsIn(saves), "old old");
        QVERIFY(writeWord(saves, "new"));
    }

    void aRelease1SaveInAReadOnlyFolderIsReadAndLaterMigrated() {
        const PlainUser user;
        if (geteuid() == 0 || !QTemporaryDir().isValid()) QSKIP("This machine has no plain user to be.");
        SaveFolder saves;
        writeRelease1Save(saves);
        fs::permissions(saves.path, fs::perms::owner_read | fs::perms::owner_exec);
        const auto save = saves.open();
        QCOMPARE(wordsIn(*save) + saves.warnings, "old old");
        save->commit({{"word", "new"}});
        QVERIFY(!save->flush());
        fs::permissions(saves.path, fs::perms::owner_all);
        QVERIFY(save->flush());
        QCOMPARE(wordsIn(saves), "new old");
        QVERIFY(!fs::exists(saves.path + "/save.json"));
    }

    void aRelease1SaveIsReadWhenTheDiskFillsAtAnyCall() {
        for (int room = 0, left = -1; left < 0; ++room) {
            SaveFolder saves;
            writeRelease1Save(saves);
            left = room;
            beforeDiskCall = [&](DiskCall) { return --left >= 0; };
            const auto save = saves.open();
            beforeDiskCall = {};
            QCOMPARE(wordsIn(*save), "old old");
            save->commit({{"word", "new"}});
            QVERIFY(save->flush());
            QCOMPARE(wordsIn(saves) + saves.warnings, "new old");
        }
    }

    void aDamagedFileBehindALinkIsReplaced() {
        SaveFolder saves;
        fs::create_directory(saves.path);
        fs::create_symlink(saves.scratch.write("cloud/save.sqlite", "no database"), saves.file());
        QVERIFY(writeWord(saves, "new"));
        QCOMPARE(wordsIn(saves), "new new");
        QVERIFY(fs::is_symlink(saves.file()));
    }

    void aDamagedHalfOfARelease1SaveIsKept() {
        for (const std::string name : {"save.json", "store.sqlite"}) {
            SaveFolder saves;
            writeRelease1Save(saves);
            if (name == "store.sqlite") fs::remove(saves.path + "/store.sqlite-wal");
            writeAtomically(concat(saves.path, "/", name), "{\"form");
            QCOMPARE(wordsIn(saves), name == "save.json" ? "none old" : "old none");
            VERIFY_CONTAINS(saves.warnings, name);
            QCOMPARE(readBytes(concat(saves.path, "/release-1.", name)), "{\"form");
        }
    }

    void aDamagedFileIsSetAside() {
        SaveFolder saves;
        QVERIFY(writeWord(saves, "old"));
        int number = 0;
        for (const std::string& damaged : {"no database"s, readBytes(saves.file()).substr(0, 10'000)}) {
            writeAtomically(saves.file(), damaged);
            QCOMPARE(wordsIn(saves), "none none");
            const std::string aside = concat(saves.path, "/save.damaged-", ++number, ".sqlite");
            VERIFY_CONTAINS(saves.warnings, aside);
            QVERIFY(readBytes(aside) == damaged && writeWord(saves, "new"));
        }
    }

    void anotherProgramsDatabaseIsSetAsideUnchanged() {
        for (const char* sql :
             {"CREATE TABLE notes (text)",
              "CREATE VIEW entries AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) "
              "SELECT i AS section, 0 AS key, 0 AS value, 0 AS checksum FROM n"}) {
            SaveFolder saves;
            fs::create_directory(saves.path);
            runSql(saves.file(), sql);
            const std::string foreign = readBytes(saves.file());
            QVERIFY(writeWord(saves, "new"));
            QCOMPARE(wordsIn(saves), "new new");
            QVERIFY(readBytes(saves.path + "/save.damaged-1.sqlite") == foreign);
        }
    }

    void aTriggerInTheFileDoesNotRun() {
        SaveFolder saves;
        QVERIFY(writeWord(saves, "old"));
        runSql(saves.file(), "CREATE TRIGGER wipe AFTER INSERT ON entries BEGIN DELETE FROM entries; END");
        QVERIFY(writeWord(saves, "new"));
        QCOMPARE(wordsIn(saves), "new new");
    }

    void aWriteAheadLogThatAToolSwitchedOnIsSwitchedOff() {
        SaveFolder saves;
        QVERIFY(writeWord(saves, "old"));
        runSql(saves.file(), "PRAGMA journal_mode = WAL");
        const auto save = saves.open();
        save->commit({{"word", "new"}});
        QVERIFY(save->flush() && save->get("word"));
        QCOMPARE(saves.listing() + saves.warnings, "save.sqlite");
        QCOMPARE(wordsIn(saves), "new old");
    }

    void aFileThatASyncedFolderReplacesIsReadAnew() {
        SaveFolder saves;
        SaveFolder other;
        QVERIFY(writeWord(saves, "old") && writeWord(other, "synced"));
        const auto save = saves.open();
        fs::rename(other.file(), saves.file());
        QCOMPARE(wordsIn(*save), "old synced");
    }

    void theVariablesOutliveAFileThatIsDamagedDuringPlay() {
        SaveFolder saves;
        QVERIFY(writeWord(saves, "old"));
        const auto save = saves.open();
        fs::resize_file(saves.file(), 13'000);
        QCOMPARE(wordsIn(*save), "old none");
        QCOMPARE(wordsIn(saves), "old none");
    }

    void aDamagedValueIsSetAsideAndTheOthersAreKept() {
        SaveFolder saves;
        QVERIFY(saves.write({}, {{"gold", "a thousand"}, {"name", "Zoë"}}));
        std::string bytes = readBytes(saves.file());
        bytes[bytes.find("thousand")] = 'T';
        writeAtomically(saves.file(), bytes);
        QVERIFY(!saves.open()->get("gold") && saves.open()->get("name") == "Zoë");
        VERIFY_CONTAINS(saves.warnings, "`gold` is damaged");
        QCOMPARE(readBytes(filesIn(saves.path, ".value").at(0)), "a Thousand");
    }
};

QTEST_APPLESS_MAIN(DiskFaultsTest)
#include "disk_faults_test.moc"
