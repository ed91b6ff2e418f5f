#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/model/game.hpp"
#include "core/platform/platform.hpp"
#include "core/world/store.hpp"

namespace loopgraph {

/// Where the player keeps the save of the game in that file.
SaveLocation saveLocationOf(const Game& game, const std::string& gamePath);

/// A game's save: its `saved` variables and its store. Give one run `variables()` and this as its store.
/// The run commits each step that it completes, and committed steps are written in the background.
/// No trouble with the disk stops the game: it gives a warning, and what cannot be written waits in memory.
class Save final : public Store {
public:
    /// `warn` is only called from within this object's functions.
    Save(const SaveLocation& location, SaveStorage::Warn warn);
    /// Flushes. What was put but not committed is dropped.
    ~Save() override;

    /// As they were on opening.
    const SavedValues& variables() const { return variables_; }
    std::optional<std::string> get(std::string_view key) override;
    void commit(const SavedValues& changedVariables) override;
    /// Waits until all committed steps are on disk. False if they cannot be written.
    bool flush();

private:
    /// Changes, with about the memory that they take.
    struct Batch : SaveChanges {
        void put(std::string_view key, std::optional<std::string> value);
        /// Leaves `later` empty.
        void take(Batch& later);

        std::size_t bytes = 0;
    };

    void write(std::string_view key, std::optional<std::string_view> value) override;
    void remember(std::string_view key, const std::optional<std::string>& value);
    std::optional<std::chrono::microseconds> writeInBackground();
    bool writeCommitted();
    void stopSaving(const std::string& cause);
    void queueWarning(const std::string& message);
    void deliverWarnings();

    SaveStorage::Warn warn_;
    SavedValues variables_;
    Batch step_;
    Batch recent_;                  // Values that the game has lately read or written.
    std::size_t waitingBytes_ = 0;  // Committed but not on disk, as of the last commit.

    std::mutex writeMutex_;  // Held for a whole write.
    std::mutex mutex_;       // Guards the next five, and is never held while waiting for the disk.
    Batch committed_;
    Batch beingWritten_;
    std::vector<std::string> warnings_;
    std::string lastWarning_;
    bool mayWrite_ = true;

    std::atomic<bool> hasFailed_ = false;
    std::unique_ptr<SaveStorage> storage_;
    std::unique_ptr<BackgroundTask> writer_;
};

}  // namespace loopgraph
