#pragma once

#include <functional>

#include "core/disk/store_database.hpp"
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
    using Failure = StoreDatabase::Failure;

    void write(std::string_view key, std::optional<std::string_view> value) override;
    std::optional<StoreDatabase::Row> read(std::string_view key);
    StoreDatabase& database();
    /// For a file that has vanished. Says whether the store can go on.
    bool rescue();
    void recoverFrom(const Failure& failure);
    void setValueAside(std::string_view key, std::string_view bytes);
    void warnOfLoss(const Failure& failure);
    void warn(const std::string& message);

    std::string folder_;
    std::string path_;
    std::function<void(const std::string&)> warn_;
    std::string lastWarning_;
    std::optional<StoreDatabase> database_;
    StoreDatabase::Changes unwritten_;
    std::size_t unwrittenBytes_ = 0;
    int commitsToSkip_ = 0;
    bool mayWrite_ = true;
};

}  // namespace loopgraph
