#include "core/platform/posix/sqlite_save.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <random>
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

bool hasEntries(Sqlite& database) {
    return database.number("SELECT count(*) FROM sqlite_schema WHERE name = 'entries'") > 0;
}

/// Refuses to take a file that may only be away, as on a drive that is not mounted, for a missing one.
bool isPresent(const std::string& path) {
    const FileStatus::Kind kind = platform().status(path).kind;
    if (kind != FileStatus::Kind::Unreachable) return kind != FileStatus::Kind::Missing;
    throw FileError(concat(path, ": Cannot reach the save: a link is broken, or a folder is not readable."));
}

/// A player that is killed in mid-write leaves a journal, with which SQLite undoes that write. If a backup
/// has been put in the save's place since, that would damage it. The journal begins with the old first page,
/// so its revision says which file it belongs to. The offsets are those of SQLite's file format.
void removeForeignJournal(const std::string& path) {
    const auto numberAt = [](const std::string& file, std::uint32_t offset) {
        std::ifstream stream(file, std::ios::binary);
        stream.seekg(offset);
        std::uint32_t number = 0;
        for (int byte = 0; byte < 4; ++byte) number = number << 8U | static_cast<std::uint8_t>(stream.get());
        return number;
    };
    const std::string journal = path + "-journal";
    const std::uint32_t revision = numberAt(path, 60);
    if (numberAt(journal, 0) != 0xD9D505F9U) return;
    const std::uint32_t before = numberAt(journal, numberAt(journal, 20) + 4 + 60);
    std::error_code ignored;
    // The revision is read twice, as another player may be writing.
    if (revision - before > 1 && revision == numberAt(path, 60)) fs::remove(journal, ignored);
}

class SqliteSave final : public SaveStorage {
public:
    SqliteSave(SaveLocation location, Warn warn) : location_(std::move(location)), warn_(std::move(warn)) {}

    SavedValues readVariables() override {
        guarded([&] {
            removeForeignJournal(platform().realPath(path_));
            if (!reader()) migrate();
            if (!reader()) return;
            firstRevision_ = lastRevision_ = reader_->number("PRAGMA user_version");
            reader_->run("SELECT value, checksum, key FROM entries WHERE section = ?", {variableSection},
                         [&](const Sqlite::Row& row) {
                             if (const auto bytes = verifiedValue(row))
                                 variables_[std::string(row.bytes(2))] = decodeVariable(*bytes);
                         });
        });
        return variables_;
    }

    std::optional<std::string> read(std::string_view key) override {
        std::optional<std::string> value;
        guarded([&] {
            if (!reader()) return;
            reader_->run("SELECT value, checksum, key FROM entries WHERE section = ? AND key = ?",
                         {storeSection, key}, [&](const Sqlite::Row& row) { value = verifiedValue(row); });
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
        Sqlite database(path_, "");
        // Otherwise a large write would wait for the disk before its commit, with the lock held.
        database.run("PRAGMA cache_spill = OFF");
        if (database.number("PRAGMA user_version") == 0) {
            database.run("BEGIN IMMEDIATE");
            database.run(concat("PRAGMA user_version = ", writer_));
            commit(database);
        }
        database.run("BEGIN IMMEDIATE");
        revision_ = database.number("PRAGMA user_version") + 1;
        database.run(concat("PRAGMA user_version = ", revision_));
        if (!hasEntries(database)) {
            database.run(
                "CREATE TABLE entries (section, key, value, checksum, writer, revision, "
                "PRIMARY KEY (section, key))");
            firstRevision_ = lastRevision_ = revision_ - 1;
            // The file may have been deleted or set aside during play.
            for (const auto& [name, value] : variables_)
                put(database, variableSection, name, encodeVariable(value));
        }
        if (revision_ <= lastRevision_) keepCopy();  // A backup has been restored during play.
        isShared_ = isShared_ || revision_ != lastRevision_ + 1;
        work(database);
        commit(database);
        lastRevision_ = revision_;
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
                                         {section, key, checksum, writer_, firstRevision_}) > 0) {
            keepCopy();
        }
        if (!value) return database.run("DELETE FROM entries WHERE section = ? AND key = ?", {section, key});
        database.run("REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)",
                     {section, key, *value, checksum, writer_, revision_});
    }

    /// Before this player first overwrites a value that it has never seen.
    void keepCopy() {
        if (hasKeptCopy_) return;
        const std::string copy = unusedPath(location_.folder + "/save.other-", ".sqlite");
        Sqlite(path_, "mode=ro").run("VACUUM INTO CAST(? AS TEXT)", {platform().realPath(copy)});
        hasKeptCopy_ = true;
        warn_(concat(path_,
                     ": The save was changed by someone else during this play. Their version is kept as ",
                     copy, "."));
    }

    /// Of a row that holds a value, its checksum and its key. A damaged value is set aside.
    std::optional<std::string> verifiedValue(const Sqlite::Row& row) const {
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
        warn_(
            concat(path_, ": The save is damaged. It has been set aside as ", aside, ", and starts afresh."));
    }

    /// Copies a save of release 1 in one transaction, and only reads the old files until that is done.
    void migrate() {
        const fs::path folder =
            location_.release1Folder.empty() ? location_.folder : location_.release1Folder;
        const std::string variablesFile = folder / "save.json";
        const std::string storeFile = folder / "store.sqlite";
        const bool hasVariables = isPresent(variablesFile);
        const bool hasStore = isPresent(storeFile);
        if (!hasVariables && !hasStore) return;
        transaction([&](Sqlite& database) {
            if (isShared_) return;  // Another player has just done it.
            if (hasVariables) migrateVariables(variablesFile, database);
            if (hasStore) migrateStore(storeFile, database);
        });
        // Another folder may also hold the save of another game.
        if (!location_.release1Folder.empty()) return;
        for (const std::string name : {"save.json", "store.sqlite", "store.sqlite-wal", "store.sqlite-shm"}) {
            std::error_code ignored;
            if (!fs::is_symlink(folder / name, ignored))
                fs::rename(folder / name, folder / ("release-1." + name), ignored);
        }
    }

    void migrateVariables(const std::string& file, Sqlite& database) {
        std::string bytes = platform().read(file, limits::fileBytes);
        SavedValues values;
        try {
            values = readSave(Source(file, std::move(bytes)));
        } catch (const FileError& damage) {
            warn_(concat(damage.what(), " The damaged file is kept, and its variables start afresh."));
        }
        for (const auto& [name, value] : values) put(database, variableSection, name, encodeVariable(value));
    }

    void migrateStore(const std::string& file, Sqlite& database) {
        try {
            // Without locks and shared memory, a left-over log is read even if the files are write-protected.
            Sqlite old(file, "mode=ro&vfs=unix-none");
            old.run("PRAGMA locking_mode = EXCLUSIVE");
            old.run("SELECT value, checksum, key FROM store", {}, [&](const Sqlite::Row& row) {
                if (const auto value = verifiedValue(row)) put(database, storeSection, row.bytes(2), value);
            });
        } catch (const SqliteError& error) {
            if (!error.isDamage)
                throw FileError(concat(file, ": Cannot convert the save: ", error.what(), "."));
            warn_(concat(file, ": The store is damaged. The file is kept, and what could be read is used."));
        }
    }

    SaveLocation location_;
    Warn warn_;
    std::string path_ = location_.folder + "/save.sqlite";
    std::int64_t writer_ = (std::random_device{}() >> 2U) + 1;
    std::mutex mutex_;  // Guards all that follows.
    std::optional<Sqlite> reader_;
    SavedValues variables_;
    std::int64_t firstRevision_ = 0;  // When this play began.
    std::int64_t lastRevision_ = 0;   // After its last write.
    std::int64_t revision_ = 0;       // Being written.
    bool isCommitting_ = false;
    bool isShared_ = false;
    bool hasKeptCopy_ = false;
};

}  // namespace

std::unique_ptr<SaveStorage> openSqliteSave(const SaveLocation& location, SaveStorage::Warn warn) {
    return std::make_unique<SqliteSave>(location, std::move(warn));
}

}  // namespace loopgraph
