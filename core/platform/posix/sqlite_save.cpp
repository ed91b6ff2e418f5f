#include "core/platform/posix/sqlite_save.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <random>
#include <sstream>
#include <utility>

#include "core/format/save_file.hpp"
#include "core/model/game.hpp"
#include "core/model/text.hpp"
#include "core/platform/platform.hpp"
#include "core/platform/posix/sqlite.hpp"
#include "core/world/digest.hpp"

// Each write raises the file's revision, which is SQLite's `user_version` and starts at a random number.
// Each entry notes the revision and the player that wrote it last.

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t variableSection = 0;
constexpr std::int64_t storeSection = 1;

/// SQLite notices damage to its structure, but not to the bytes of a value.
std::int64_t checksumOf(std::string_view key, std::string_view value) {
    return static_cast<std::int64_t>(Digest().add(key, value).value());
}

std::string encodeVariable(const Value& value) {
    return std::string(1, "nbt"[value.index()]) + toText(value);
}

Value decodeVariable(const std::string& bytes) {
    if (bytes.starts_with('n')) return std::int64_t{std::atoll(bytes.c_str() + 1)};
    return bytes.starts_with('t') ? Value(bytes.substr(1)) : Value(bytes == "btrue");
}

/// False for a new file.
bool hasEntries(Sqlite& database) {
    if (database.number("SELECT count(*) FROM sqlite_schema") == 0) return false;
    if (database.number("SELECT count(*) FROM sqlite_schema WHERE name = 'entries'") == 0)
        throw SqliteError::damage();  // It is the database of some other program.
    return true;
}

/// Refuses to take a file that may only be away, as on a drive that is not mounted, for a missing one.
bool isPresent(const std::string& path) {
    const FileKind kind = platform().status(path).kind;
    if (kind != FileKind::Unreachable) return kind != FileKind::Missing;
    throw FileError(concat(path, ": Cannot reach the save: a link is broken, or a folder is not readable."));
}

std::uint32_t bigEndianAt(std::istream&& stream, std::uint32_t offset) {
    stream.seekg(offset);
    std::uint32_t number = 0;
    for (int byte = 0; byte < 4; ++byte) number = number << 8U | static_cast<std::uint8_t>(stream.get());
    return number;
}

/// A player that is killed in mid-write leaves a journal, with which SQLite undoes that write. If a backup
/// has been put in the save's place since, that would damage it. The journal begins with the old first page,
/// so its revision says which file it belongs to. The offsets are those of SQLite's file format.
void removeForeignJournal(const std::string& path) {
    constexpr std::uint32_t userVersionOffset = 60;
    const std::string journal = path + "-journal";
    if (!isPresent(journal) || !isPresent(path)) return;
    const auto inJournal = [&](std::uint32_t offset) {
        return bigEndianAt(std::ifstream(journal, std::ios::binary), offset);
    };
    const auto revisionNow = [&] {
        return bigEndianAt(std::istringstream(Sqlite(path, "mode=ro").header()), userVersionOffset);
    };
    const std::uint32_t revision = revisionNow();
    if (inJournal(0) != 0xD9D505F9U) return;
    const std::uint32_t sectorSize = inJournal(20);
    const std::uint32_t before = inJournal(sectorSize + 4 + userVersionOffset);
    std::error_code ignored;
    // The revision is read twice, as another player may be writing.
    if (revision - before > 1 && revision == revisionNow()) fs::remove(journal, ignored);
}

class SqliteSave final : public SaveStorage {
public:
    SqliteSave(SaveLocation location, Warn warn) : location_(std::move(location)), warn_(std::move(warn)) {}

    SavedValues readVariables() override {
        guarded([&] {
            removeForeignJournal(platform().realPath(path_));
            if (!reader()) tryToMigrate();
            if (isMigrating_ || !reader()) return;
            seenRevision_ = lastRevision_ = reader_->number("PRAGMA user_version");
            reader_->run("SELECT value, checksum, key FROM entries NOT INDEXED WHERE section = ?",
                         {variableSection}, [&](const SqliteRow& row) {
                             if (const auto bytes = verifiedValue(row))
                                 variables_[std::string(row.bytes(2))] = decodeVariable(*bytes);
                         });
            // A damaged index raises no error, and only hides rows. The variables have been rescued by now.
            reader_->run("PRAGMA integrity_check(1)", {}, [](const SqliteRow& row) {
                if (row.bytes(0) != "ok") throw SqliteError::damage();
            });
        });
        return variables_;
    }

    std::optional<std::string> read(std::string_view key) override {
        std::optional<std::string> value;
        const auto take = [&](const SqliteRow& row) { value = verifiedValue(row); };
        guarded([&] {
            if (!reader()) return readRelease1Store("WHERE key = ?", {key}, take);
            reader_->run("SELECT value, checksum, key FROM entries WHERE section = ? AND key = ?",
                         {storeSection, key}, take);
        });
        return value;
    }

    void write(const SaveChanges& changes) override {
        guarded([&] {
            transaction([&](Sqlite& database) {
                for (const auto& [name, value] : changes.variables)
                    put(database, variableSection, name, encodeVariable(value));
                for (const auto& [key, value] : changes.store) put(database, storeSection, key, value);
            });
            for (const auto& [name, value] : changes.variables) variables_[name] = value;
        });
    }

private:
    /// Does the work under the lock, and once more with a new file if the old one turns out to be damaged.
    void guarded(const std::function<void()>& work) {
        const std::lock_guard lock(mutex_);
        for (bool isFirstTry = true;; isFirstTry = false) {
            try {
                if (!isFirstTry && !variables_.empty()) transaction([](Sqlite&) {});
                return work();
            } catch (const SqliteError& error) {
                reader_.reset();
                if (!error.isDamage || !isFirstTry || isCommitting_)
                    throw FileError(concat(path_, ": Cannot use the save: ", error.what(), "."));
                setAside();
            }
        }
    }

    /// Null while nothing is saved. During our own commit, it ignores the lock that SQLite holds.
    Sqlite* reader() {
        // A connection to a file that was replaced would take the new file's journal for its own.
        if (reader_ && reader_->hasMoved()) reader_.reset();
        if (!reader_ && isPresent(path_)) {
            reader_.emplace(path_, isCommitting_ ? "immutable=1" : "mode=rw");
            if (!hasEntries(*reader_)) reader_.reset();
        }
        return reader_ ? &*reader_ : nullptr;
    }

    /// Opens the file anew, since it may have been replaced, or made writable, after the last time.
    void transaction(const std::function<void(Sqlite&)>& work) {
        if (isCommitting_) throw FileError(concat(path_, ": The save is being repaired."));
        std::error_code reportedByTheOpening;
        fs::create_directories(location_.folder, reportedByTheOpening);
        reader_.reset();
        Sqlite database(path_, "");
        // A write-ahead log stays switched on in the file, if some tool has done that.
        if (hasEntries(database)) database.run("PRAGMA journal_mode = DELETE");
        // Deleting the journal is what commits, and only this level waits until that is on the disk.
        database.run("PRAGMA synchronous = EXTRA");
        // Otherwise a large write would wait for the disk before its commit, with the lock held.
        database.run("PRAGMA cache_spill = OFF");
        database.run("BEGIN IMMEDIATE");
        if (database.number("PRAGMA user_version") == 0) {
            database.run(concat("PRAGMA user_version = ", writer_));
            commit(database);
            database.run("BEGIN IMMEDIATE");
        }
        revision_ = database.number("PRAGMA user_version") + 1;
        database.run(concat("PRAGMA user_version = ", revision_));
        if (!hasEntries(database)) {
            database.run(
                "CREATE TABLE entries (section, key, value, checksum, writer, revision, "
                "PRIMARY KEY (section, key))");
            seenRevision_ = lastRevision_ = revision_ - 1;
            // These come from release 1, or from a file that has been deleted or set aside during play.
            for (const auto& [name, value] : variables_)
                put(database, variableSection, name, encodeVariable(value));
            readRelease1Store("", {}, [&](const SqliteRow& row) {
                if (const auto value = verifiedValue(row)) put(database, storeSection, row.bytes(2), value);
            });
            release1Store_.reset();
        }
        isShared_ = isShared_ || revision_ != lastRevision_ + 1;
        if (revision_ <= lastRevision_) startCopy();  // A backup has been restored during play.
        work(database);
        commit(database);
        lastRevision_ = revision_;
        if (std::exchange(isMigrating_, false)) retireRelease1Files();
    }

    /// Lets the game read while the commit waits for the disk.
    void commit(Sqlite& database) {
        database.commit([&](bool isWaiting) {
            if (!isWaiting) mutex_.lock();
            isCommitting_ = isWaiting;
            reader_.reset();
            if (isWaiting) mutex_.unlock();
        });
    }

    void put(Sqlite& database, std::int64_t section, std::string_view key,
             std::optional<std::string_view> value) {
        const std::int64_t checksum = value ? checksumOf(key, *value) : 0;
        if (isShared_ && database.number("SELECT count(*) FROM entries WHERE section = ? AND key = ? AND "
                                         "checksum != ? AND writer != ? AND revision > ?",
                                         {section, key, checksum, writer_, seenRevision_}) > 0) {
            updateCopy();
        }
        if (!value) return database.run("DELETE FROM entries WHERE section = ? AND key = ?", {section, key});
        database.run("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)",
                     {section, key, *value, checksum, writer_, revision_});
    }

    /// Keeps the file as it is now, before this player overwrites a value that someone else has written.
    void startCopy() {
        const std::string copy = unusedPath(location_.folder + "/save.other-", ".sqlite");
        Sqlite(path_, "mode=ro").run("VACUUM INTO CAST(? AS TEXT)", {platform().realPath(copy)});
        copyPath_ = copy;
        seenRevision_ = lastRevision_ = revision_ - 1;
        warn_(concat(path_,
                     ": The save was changed by someone else during this play. Their version is kept as ",
                     copy, "."));
    }

    /// Adds what others have written since to the copy, so that two players who keep writing need only one.
    void updateCopy() {
        if (copyPath_.empty()) return startCopy();
        try {
            Sqlite copy(copyPath_, "mode=rw");
            copy.run("ATTACH CAST(? AS TEXT) AS save", {platform().realPath(path_)});
            copy.run(
                "REPLACE INTO main.entries SELECT * FROM save.entries WHERE writer != ? AND revision > ?",
                {writer_, seenRevision_});
            seenRevision_ = revision_ - 1;
        } catch (const SqliteError&) {
            startCopy();  // The old one has been moved away or damaged.
        }
    }

    /// Of a row that holds a value, its checksum and its key. A damaged value is set aside.
    std::optional<std::string> verifiedValue(const SqliteRow& row) const {
        const std::int64_t checksum = checksumOf(row.bytes(2), row.bytes(0));
        if (checksum == row.number(1)) return std::string(row.bytes(0));
        const std::string aside = concat(location_.folder, "/save.damaged-", checksum & 0xFFFFFF, ".value");
        platform().replace(aside, row.bytes(0));
        warn_(concat(path_, ": The value for ", cited(row.bytes(2)), " is damaged. It has been set aside as ",
                     aside, "."));
        return std::nullopt;
    }

    void setAside() {
        const fs::path file = platform().realPath(path_);
        const std::string aside = unusedPath(file.parent_path() / "save.damaged-", ".sqlite");
        std::error_code error;
        fs::rename(file, aside, error);
        if (error)
            throw FileError(
                concat(path_, ": The save is damaged, and cannot be set aside: ", error.message(), "."));
        for (const std::string suffix : {"-journal", "-wal", "-shm"})
            fs::rename(file.string() + suffix, aside + suffix, error);
        platform().replace(file, "");  // Or else a link to the save would be broken from now on.
        warn_(
            concat(path_, ": The save is damaged. It has been set aside as ", aside, ", and starts afresh."));
    }

    /// Copies a save of release 1 in one transaction. If that cannot be written, the old files are read in
    /// the meantime, and the first write that succeeds copies them.
    void tryToMigrate() {
        const std::string variablesFile = release1Folder_ / "save.json";
        const bool hasVariables = isPresent(variablesFile);
        hasRelease1Store_ = isPresent(release1Folder_ / "store.sqlite");
        isMigrating_ = hasVariables || hasRelease1Store_;
        if (hasVariables) {
            std::string bytes = platform().read(variablesFile, limits::fileBytes);
            try {
                variables_ = readSave(Source(variablesFile, std::move(bytes)));
            } catch (const FileError& damage) {
                warn_(concat(damage.what(), " The damaged file is kept, and its variables start afresh."));
            }
        }
        try {
            if (isMigrating_) transaction([](Sqlite&) {});
        } catch (const SqliteError& error) {
            if (error.isDamage) throw;
        }
    }

    void readRelease1Store(std::string_view where, Sqlite::Arguments arguments,
                           const std::function<void(const SqliteRow&)>& visit) {
        if (!hasRelease1Store_) return;
        const std::string file = release1Folder_ / "store.sqlite";
        try {
            if (!release1Store_) {
                // Without locks and shared memory, a left-over log is read even if the files are read-only.
                release1Store_.emplace(file, "mode=ro&vfs=unix-none");
                release1Store_->run("PRAGMA locking_mode = EXCLUSIVE");
            }
            release1Store_->run(concat("SELECT value, checksum, key FROM store ", where), arguments, visit);
        } catch (const SqliteError& error) {
            if (!release1Store_) throw FileError(concat(file, ": Cannot read the save: ", error.what(), "."));
            release1Store_.reset();
            if (!error.isDamage) throw;
            warn_(concat(file, ": The store is damaged. The file is kept, and what could be read is used."));
        }
    }

    void retireRelease1Files() {
        hasRelease1Store_ = false;
        release1Store_.reset();
        // Another folder may also hold the save of another game.
        if (!location_.release1Folder.empty()) return;
        for (const std::string name : {"save.json", "store.sqlite", "store.sqlite-wal", "store.sqlite-shm"}) {
            std::error_code ignored;
            if (!fs::is_symlink(release1Folder_ / name, ignored))
                fs::rename(release1Folder_ / name, release1Folder_ / ("release-1." + name), ignored);
        }
    }

    SaveLocation location_;
    Warn warn_;
    std::string path_ = location_.folder + "/save.sqlite";
    fs::path release1Folder_ = location_.release1Folder.empty() ? location_.folder : location_.release1Folder;
    std::int64_t writer_ = (std::random_device{}() >> 2U) + 1;
    std::mutex mutex_;  // Guards all that follows.
    std::optional<Sqlite> reader_;
    SavedValues variables_;
    std::optional<Sqlite> release1Store_;
    std::string copyPath_;
    // What others wrote up to here was there at the start, or is in the copy.
    std::int64_t seenRevision_ = 0;
    std::int64_t lastRevision_ = 0;  // After this player's last write.
    std::int64_t revision_ = 0;      // Being written.
    bool isCommitting_ = false;
    bool isShared_ = false;  // Someone else has written during this play.
    bool isMigrating_ = false;
    bool hasRelease1Store_ = false;
};

}  // namespace

std::unique_ptr<SaveStorage> openSqliteSave(const SaveLocation& location, SaveStorage::Warn warn) {
    return std::make_unique<SqliteSave>(location, std::move(warn));
}

}  // namespace loopgraph
