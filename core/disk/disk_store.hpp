#pragma once

#include <functional>
#include <memory>

#include "core/world/store.hpp"

namespace loopgraph {

/// The store as one SQLite file in a game's save folder, which is not touched until the game uses it.
/// No trouble with the file stops the game: what is damaged is set aside, what cannot be written waits in
/// memory, and either is told as a warning.
class DiskStore final : public Store {
public:
    DiskStore(std::string folder, std::function<void(const std::string&)> warn);
    ~DiskStore() override;

    std::optional<std::string> get(std::string_view key) override;
    void commit() override;
    /// Writes now, even if that has just failed. False if something is still not on disk.
    bool flush();

private:
    class Database;
    struct Failure;
    using Change = std::optional<std::string>;

    void write(std::string_view key, std::optional<std::string_view> value) override;
    Database& database();
    void recoverFrom(const Failure& failure);
    void setValueAside(std::string_view key, std::string_view bytes);
    void warn(const std::string& message);

    std::string folder_;
    std::string path_;
    std::function<void(const std::string&)> warn_;
    std::string lastWarning_;
    std::unique_ptr<Database> database_;
    std::map<std::string, Change, std::less<>> unwritten_;
    std::size_t unwrittenBytes_ = 0;
    int commitsToSkip_ = 0;
};

}  // namespace loopgraph
