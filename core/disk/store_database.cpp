#include "core/disk/store_database.hpp"

#include <filesystem>

#include <sqlite3.h>

#include "core/world/digest.hpp"

namespace loopgraph {
namespace {

/// SQLite notices damage to its structure, but not to the bytes of a value.
std::int64_t checksumOf(std::string_view key, std::string_view value) {
    return static_cast<std::int64_t>(Digest().add(key, value).value());
}

std::string uriOf(const std::string& path) {
    std::string uri = path.starts_with('/') ? "file://" : "file:";
    for (const char c : path)
        c == '%' ? uri += "%25" : c == '?' ? uri += "%3F" : c == '#' ? uri += "%23" : uri += c;
    return uri;
}

bool hasContent(const std::string& path) {
    std::error_code error;
    return std::filesystem::file_size(path, error) > 0 && error != std::errc::no_such_file_or_directory;
}

}  // namespace

StoreDatabase::StoreDatabase(const std::string& path, Access access) {
    const bool isFrozen = access == Access::Frozen;
    if (isFrozen && hasContent(path + "-wal")) check(SQLITE_CANTOPEN);
    const std::string uri = uriOf(path) + (isFrozen ? "?immutable=1" : "");
    sqlite3* opened = nullptr;
    const int flags = isFrozen ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    const int result = sqlite3_open_v2(uri.c_str(), &opened, flags | SQLITE_OPEN_URI, nullptr);
    connection_.reset(opened);
    check(result);
    sqlite3_busy_timeout(opened, 2000);
    if (!isFrozen) {
        // With a write-ahead log, a commit waits for no disk, and yet no kill or power cut can tear it.
        execute(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS store (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)");
    }
    select_ = prepare("SELECT value, checksum FROM store WHERE key = ?");
    replace_ = prepare("INSERT OR REPLACE INTO store VALUES (?, ?, ?)");
    delete_ = prepare("DELETE FROM store WHERE key = ?");
}

std::optional<StoreDatabase::Row> StoreDatabase::read(std::string_view key) {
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

void StoreDatabase::write(const Changes& changes) {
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

bool StoreDatabase::hasVanished() const {
    int hasMoved = 0;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved);
    return hasMoved != 0;
}

void StoreDatabase::rescueTo(const std::string& path) {
    execute("PRAGMA wal_checkpoint(TRUNCATE)");
    const Statement copy = prepare("VACUUM INTO ?");
    const std::string uri = uriOf(path);
    check(sqlite3_bind_text(copy.get(), 1, uri.c_str(), -1, nullptr));
    check(sqlite3_step(copy.get()));
}

void StoreDatabase::Releaser::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void StoreDatabase::Releaser::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

int StoreDatabase::check(int result) const {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return result;
    // SQLITE_ERROR means that the tables are not ours.
    Failure failure{result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR,
                    sqlite3_errstr(result)};
    // Closing would write the log into the file, which may be damaged.
    if (connection_) sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    throw failure;
}

void StoreDatabase::execute(const char* sql) {
    check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

StoreDatabase::Statement StoreDatabase::prepare(const char* sql) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
    return Statement(statement);
}

void StoreDatabase::bind(const Statement& statement, int place, std::string_view bytes) {
    // A null pointer would be NULL, and not the empty blob.
    check(sqlite3_bind_blob64(statement.get(), place, bytes.empty() ? "" : bytes.data(), bytes.size(),
                              nullptr));
}

}  // namespace loopgraph
