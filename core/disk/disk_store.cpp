#include "core/disk/disk_store.hpp"

#include <filesystem>
#include <utility>

#include <sqlite3.h>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"
#include "core/world/digest.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

/// SQLite notices damage to its structure, but not to the bytes of a value.
std::int64_t checksumOf(std::string_view key, std::string_view value) {
    return static_cast<std::int64_t>(Digest().add(key, value).value());
}

}  // namespace

struct DiskStore::Failure {
    bool isDamage;
    std::string cause;
};

/// What fails throws a Failure, after which the connection is of no more use.
class DiskStore::Database {
public:
    struct Row {
        std::string value;
        bool isSound;
    };

    explicit Database(const std::string& path) {
        sqlite3* opened = nullptr;
        const int result = sqlite3_open(path.c_str(), &opened);
        connection_.reset(opened);
        check(result);
        sqlite3_busy_timeout(opened, 2000);
        // With a write-ahead log, a commit waits for no disk, and yet no kill or power cut can tear it.
        execute(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS store (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)");
        select_ = prepare("SELECT value, checksum FROM store WHERE key = ?");
        replace_ = prepare("INSERT OR REPLACE INTO store VALUES (?, ?, ?)");
        delete_ = prepare("DELETE FROM store WHERE key = ?");
    }

    std::optional<Row> read(std::string_view key) {
        bind(select_, 1, key);
        std::optional<Row> row;
        if (check(sqlite3_step(select_.get())) == SQLITE_ROW) {
            const auto* bytes = static_cast<const char*>(sqlite3_column_blob(select_.get(), 0));
            std::string value(bytes, bytes + sqlite3_column_bytes(select_.get(), 0));
            const bool isSound = sqlite3_column_int64(select_.get(), 1) == checksumOf(key, value);
            row = {std::move(value), isSound};
        }
        sqlite3_reset(select_.get());
        return row;
    }

    void write(const std::map<std::string, Change, std::less<>>& changes) {
        execute("BEGIN IMMEDIATE");
        for (const auto& [key, value] : changes) {
            const Statement& statement = value ? replace_ : delete_;
            bind(statement, 1, key);
            if (value) {
                bind(statement, 2, *value);
                check(sqlite3_bind_int64(statement.get(), 3, checksumOf(key, *value)));
            }
            check(sqlite3_step(statement.get()));
            sqlite3_reset(statement.get());
        }
        execute("COMMIT");
    }

private:
    template <auto release>
    struct Releaser {
        void operator()(auto* handle) const { release(handle); }
    };
    using Statement = std::unique_ptr<sqlite3_stmt, Releaser<sqlite3_finalize>>;

    int check(int result) const {
        if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return result;
        // SQLITE_ERROR means that the tables are not ours.
        Failure failure{result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR,
                        sqlite3_errstr(result)};
        // Closing would write the log into the file, which may be damaged.
        if (connection_) sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
        throw failure;
    }

    void execute(const char* sql) { check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr)); }

    Statement prepare(const char* sql) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
        return Statement(statement);
    }

    void bind(const Statement& statement, int place, std::string_view bytes) {
        // A null pointer would be NULL, and not the empty blob.
        check(sqlite3_bind_blob64(statement.get(), place, bytes.empty() ? "" : bytes.data(), bytes.size(),
                                  nullptr));
    }

    std::unique_ptr<sqlite3, Releaser<sqlite3_close>> connection_;
    Statement select_;
    Statement replace_;
    Statement delete_;
};

DiskStore::DiskStore(std::string folder, std::function<void(const std::string&)> warn)
    : folder_(std::move(folder)), path_(folder_ + "/store.sqlite"), warn_(std::move(warn)) {}

DiskStore::~DiskStore() {
    flush();
}

DiskStore::Database& DiskStore::database() {
    if (!database_) {
        std::error_code toldByTheOpening;
        fs::create_directories(folder_, toldByTheOpening);
        database_ = std::make_unique<Database>(path_);
    }
    return *database_;
}

std::optional<std::string> DiskStore::get(std::string_view key) {
    if (const auto change = unwritten_.find(key); change != unwritten_.end()) return change->second;
    if (std::error_code ignored; !database_ && !fs::exists(path_, ignored)) return std::nullopt;
    try {
        std::optional<Database::Row> row = database().read(key);
        if (row && row->isSound) return std::move(row->value);
        if (row) setValueAside(key, row->value);
    } catch (const Failure& failure) {
        recoverFrom(failure);
    }
    return std::nullopt;
}

void DiskStore::write(std::string_view key, std::optional<std::string_view> value) {
    const auto [change, isNew] = unwritten_.try_emplace(std::string(key));
    if (!isNew) unwrittenBytes_ -= footprint(key, change->second);
    change->second = value;
    unwrittenBytes_ += footprint(key, value);
    if (unwrittenBytes_ > mostBytesInMemory) {
        throw std::length_error(
            concat("More than ", mostBytesInMemory >> 20U, " MiB are waiting to be written to ", path_, "."));
    }
}

void DiskStore::commit() {
    if (commitsToSkip_ > 0) {
        --commitsToSkip_;
    } else if (!flush()) {
        // Trying again in every step would slow the game.
        commitsToSkip_ = 300;
    }
}

bool DiskStore::flush() {
    // The second try is for the new file that takes a damaged one's place.
    for (int tries = 0; tries < 2 && !unwritten_.empty(); ++tries) {
        try {
            database().write(unwritten_);
            unwritten_.clear();
            unwrittenBytes_ = 0;
        } catch (const Failure& failure) {
            recoverFrom(failure);
            if (!failure.isDamage) break;
        }
    }
    return unwritten_.empty();
}

void DiskStore::recoverFrom(const Failure& failure) {
    database_.reset();
    if (!failure.isDamage)
        return warn(
            concat(path_, ": Cannot use the store: ", failure.cause, ". The game's progress is not saved."));
    const std::string aside = unusedPath(folder_ + "/store.damaged-", ".sqlite");
    std::error_code error;
    fs::rename(path_, aside, error);
    if (error)
        return warn(concat(path_, ": The store is damaged, and cannot be set aside: ", error.message(), "."));
    fs::rename(path_ + "-wal", aside + "-wal", error);
    fs::remove(path_ + "-shm", error);
    warn(concat(path_, ": The store is damaged. It has been set aside as ", aside, ", and starts afresh."));
}

void DiskStore::setValueAside(std::string_view key, std::string_view bytes) {
    const std::string damage = concat(path_, ": The value for ", cited(key), " is damaged.");
    const std::string aside = unusedPath(folder_ + "/store.damaged-", ".value");
    try {
        writeAtomically(aside, bytes);
        write(key, std::nullopt);
        warn(concat(damage, " It has been set aside as ", aside, "."));
    } catch (const FileError& error) {
        warn(concat(damage, " ", error.what()));
    }
}

void DiskStore::warn(const std::string& message) {
    if (std::exchange(lastWarning_, message) != message) warn_(message);
}

}  // namespace loopgraph
