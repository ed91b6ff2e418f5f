#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace loopgraph {

/// The SQLite file behind a DiskStore. What fails throws a Failure, after which it is of no more use.
class StoreDatabase {
public:
    struct Failure {
        bool isDamage;
        std::string cause;
    };
    struct Row {
        std::string value;
        bool isSound;
    };
    /// Nothing erases a key.
    using Changes = std::map<std::string, std::optional<std::string>, std::less<>>;

    /// Even to be read, a file needs room beside it for SQLite's log. `Frozen` does without, and so fails if
    /// there is something in the log.
    enum class Access : bool { Full, Frozen };

    StoreDatabase(const std::string& path, Access access);

    std::optional<Row> read(std::string_view key);
    /// All of them or none.
    void write(const Changes& changes);

    /// Whether the file has been deleted or replaced since it was opened. Its content is still here.
    bool hasVanished() const;
    /// Puts that content in a new file, and leaves nothing in the log that another file could take for its
    /// own.
    void rescueTo(const std::string& path);

private:
    struct Releaser {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };
    using Statement = std::unique_ptr<sqlite3_stmt, Releaser>;

    int check(int result) const;
    void execute(const char* sql);
    Statement prepare(const char* sql);
    void bind(const Statement& statement, int place, std::string_view bytes);

    std::unique_ptr<sqlite3, Releaser> connection_;
    Statement select_;
    Statement replace_;
    Statement delete_;
};

}  // namespace loopgraph
