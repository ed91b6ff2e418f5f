#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace loopgraph {

struct SqliteError : std::runtime_error {
    explicit SqliteError(int code);
    /// For a file that SQLite reads without complaint, but that is no sound save.
    static SqliteError damage();

    bool isDamage;
};

struct SqliteRow {
    std::int64_t number(int column) const;
    std::string_view bytes(int column) const;

    sqlite3_stmt* statement;
};

/// A connection to an SQLite file, for one thread at a time. What fails throws SqliteError. Closing it rolls
/// back.
class Sqlite {
public:
    /// Texts are bound as blobs.
    using Arguments = std::initializer_list<std::variant<std::int64_t, std::string_view>>;

    /// `options` are the parameters of an SQLite URI.
    Sqlite(const std::string& path, std::string_view options);

    /// Whether the path now names another file, or none.
    bool hasMoved() const;
    /// The file's first 100 bytes as they are, even in mid-write. To open and close the file by other means
    /// would drop the locks that this program's other connections have on it.
    std::string header() const;

    /// Runs one statement.
    void run(const std::string& sql, Arguments arguments = {},
             const std::function<void(const SqliteRow&)>& visit = {});
    /// The first column of a statement's last row, or 0.
    std::int64_t number(const std::string& sql, Arguments arguments = {});
    /// Calls `onWait(true)` before each wait for the disk, and `onWait(false)` after it. During a wait the
    /// file is whole, with or without the change, and no other program can write it.
    void commit(const std::function<void(bool)>& onWait);

private:
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<std::string, std::shared_ptr<sqlite3_stmt>> statements_;
};

}  // namespace loopgraph
