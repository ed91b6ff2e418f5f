#include "core/platform/posix/sqlite.hpp"

#include <array>

#include <sqlite3.h>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

thread_local const std::function<void(bool)>* waitListener = nullptr;

int checked(int code) {
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) throw SqliteError(code);
    return code;
}

template <class Call>
int announcingWait(const Call& call) {
    if (waitListener) (*waitListener)(true);
    const int code = call();
    if (waitListener) (*waitListener)(false);
    return code;
}

/// Gives a file the methods that it has, but with a sync that calls the listener. Databases and journals have
/// different methods, so each kind has its own copy.
template <int OpenedAs>
void wrapSync(sqlite3_file& file) {
    static const sqlite3_io_methods* const plain = file.pMethods;
    static const sqlite3_io_methods wrapped = [] {
        sqlite3_io_methods methods = *plain;
        methods.xSync = [](sqlite3_file* synced, int flags) {
            return announcingWait([&] { return plain->xSync(synced, flags); });
        };
        return methods;
    }();
    if (file.pMethods == plain) file.pMethods = &wrapped;
}

/// The name of SQLite's default file system layer, with the listener told of each wait for the disk.
const char* wrappedVfs() {
    static sqlite3_vfs* const plain = sqlite3_vfs_find(nullptr);
    static sqlite3_vfs wrapped = *plain;
    static const char* const name = [] {
        wrapped.zName = "loopgraph";
        wrapped.xOpen = [](sqlite3_vfs*, const char* path, sqlite3_file* file, int flags, int* given) {
            const int code = plain->xOpen(plain, path, file, flags, given);
            if (code == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB)) wrapSync<SQLITE_OPEN_MAIN_DB>(*file);
            if (code == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_JOURNAL))
                wrapSync<SQLITE_OPEN_MAIN_JOURNAL>(*file);
            return code;
        };
        wrapped.xDelete = [](sqlite3_vfs*, const char* path, int syncsFolder) {
            return announcingWait([&] { return plain->xDelete(plain, path, syncsFolder); });
        };
        sqlite3_vfs_register(&wrapped, 0);
        return wrapped.zName;
    }();
    return name;
}

}  // namespace

// SQLITE_ERROR means that the tables are not the expected ones.
SqliteError::SqliteError(int code)
    : std::runtime_error(sqlite3_errstr(code)),
      isDamage(code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {}

SqliteError SqliteError::damage() {
    return SqliteError(SQLITE_CORRUPT);
}

std::int64_t SqliteRow::number(int column) const {
    return sqlite3_column_int64(statement, column);
}

std::string_view SqliteRow::bytes(int column) const {
    const auto* start = static_cast<const char*>(sqlite3_column_blob(statement, column));
    // An empty value is null too, and must not be mistaken for one that there was no memory for.
    if (!start && sqlite3_errcode(sqlite3_db_handle(statement)) == SQLITE_NOMEM)
        throw SqliteError(SQLITE_NOMEM);
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))};
}

Sqlite::Sqlite(const std::string& path, std::string_view options) : connection_(nullptr, sqlite3_close) {
    std::string uri = path.starts_with('/') ? "file://" : "file:";
    for (const char c : path)
        c == '%' ? uri += "%25" : c == '?' ? uri += "%3F" : c == '#' ? uri += "%23" : uri += c;
    sqlite3* opened = nullptr;
    // With a mutex of the connection's own, the listener of commit() would take locks in the opposite order.
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    const int code = sqlite3_open_v2(concat(uri, "?", options).c_str(), &opened, flags, wrappedVfs());
    connection_.reset(opened);
    checked(code);
    sqlite3_busy_timeout(opened, 10'000);
    // Players pass saves around, and a view or a trigger in one could run any SQL, for ever.
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        checked(sqlite3_db_config(opened, feature, 0, nullptr));
}

bool Sqlite::hasMoved() const {
    int moved = 0;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

std::string Sqlite::header() const {
    sqlite3_file* file = nullptr;
    checked(sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, &file));
    std::array<char, 100> bytes{};
    const int code = file->pMethods->xRead(file, bytes.data(), bytes.size(), 0);
    if (code != SQLITE_IOERR_SHORT_READ) checked(code);
    return {bytes.begin(), bytes.end()};
}

void Sqlite::run(const std::string& sql, Arguments arguments,
                 const std::function<void(const SqliteRow&)>& visit) {
    auto& prepared = statements_[sql];
    sqlite3_stmt* statement = prepared.get();
    if (!statement) {
        checked(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
        prepared.reset(statement, sqlite3_finalize);
    }
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> resetOnLeaving(statement, sqlite3_reset);
    int place = 0;
    for (const auto& argument : arguments) {
        if (const auto* bytes = std::get_if<std::string_view>(&argument)) {
            // A null pointer would be NULL, and not the empty blob.
            checked(sqlite3_bind_blob64(statement, ++place, bytes->empty() ? "" : bytes->data(),
                                        bytes->size(), nullptr));
        } else {
            checked(sqlite3_bind_int64(statement, ++place, std::get<std::int64_t>(argument)));
        }
    }
    while (checked(sqlite3_step(statement)) == SQLITE_ROW) {
        if (visit) visit({statement});
    }
}

std::int64_t Sqlite::number(const std::string& sql, Arguments arguments) {
    std::int64_t result = 0;
    run(sql, arguments, [&](const SqliteRow& row) { result = row.number(0); });
    return result;
}

void Sqlite::commit(const std::function<void(bool)>& onWait) {
    waitListener = &onWait;
    const int code = sqlite3_exec(connection_.get(), "COMMIT", nullptr, nullptr, nullptr);
    waitListener = nullptr;
    checked(code);
}

}  // namespace loopgraph
