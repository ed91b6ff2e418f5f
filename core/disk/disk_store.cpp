#include "core/disk/disk_store.hpp"

#include <filesystem>
#include <utility>

#include "core/disk/disk.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

namespace fs = std::filesystem;

/// False also for what may be there, but cannot be looked at.
bool isAbsent(const std::string& path) {
    std::error_code toldByTheType;
    return fs::status(path, toldByTheType).type() == fs::file_type::not_found;
}

}  // namespace

DiskStore::DiskStore(std::string folder, std::function<void(const std::string&)> warn)
    : folder_(std::move(folder)), path_(folder_ + "/store.sqlite"), warn_(std::move(warn)) {}

DiskStore::~DiskStore() {
    flush();
}

StoreDatabase& DiskStore::database() {
    if (!database_) {
        std::error_code toldByTheOpening;
        fs::create_directories(folder_, toldByTheOpening);
        database_.emplace(path_, StoreDatabase::Access::Full);
    }
    return *database_;
}

std::optional<std::string> DiskStore::get(std::string_view key) {
    if (const auto change = unwritten_.find(key); change != unwritten_.end()) return change->second;
    std::optional<StoreDatabase::Row> row = read(key);
    if (row && row->isSound) return std::move(row->value);
    if (row) setValueAside(key, row->value);
    return std::nullopt;
}

std::optional<StoreDatabase::Row> DiskStore::read(std::string_view key) {
    if (!database_ && isAbsent(path_)) return std::nullopt;
    try {
        return database().read(key);
    } catch (const Failure& failure) {
        recoverFrom(failure);
        if (failure.isDamage) return std::nullopt;
    }
    try {
        return StoreDatabase(path_, StoreDatabase::Access::Frozen).read(key);
    } catch (const Failure& failure) {
        // The game takes the value for missing, and would write a beginner's progress over it. A file that
        // never got its table has none.
        if (!failure.isDamage) mayWrite_ = false;
        return std::nullopt;
    }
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
    for (int tries = 0; tries < 2 && mayWrite_ && !unwritten_.empty(); ++tries) {
        try {
            if (database_ && database_->hasVanished() && !rescue()) break;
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

bool DiskStore::rescue() {
    std::error_code error;
    fs::create_directories(folder_, error);
    const std::string copy = unusedPath(folder_ + "/store.rescued-", ".sqlite");
    try {
        database_->rescueTo(copy);
    } catch (const Failure& failure) {
        // The connection stays, as it holds the only copy.
        fs::remove(copy, error);
        warnOfLoss(failure);
        return false;
    }
    database_.reset();
    if (isAbsent(path_)) fs::rename(copy, path_, error);
    warn(isAbsent(copy)
             ? concat(path_, ": The store was deleted while the game ran, and has been written again.")
             : concat(path_, ": The store was replaced while the game ran. The former one is ", copy, "."));
    return true;
}

void DiskStore::recoverFrom(const Failure& failure) {
    database_.reset();
    if (!failure.isDamage) return warnOfLoss(failure);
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

void DiskStore::warnOfLoss(const Failure& failure) {
    warn(concat(path_, ": Cannot use the store: ", failure.cause, ". The game's progress is not saved."));
}

void DiskStore::warn(const std::string& message) {
    if (std::exchange(lastWarning_, message) != message) warn_(message);
}

}  // namespace loopgraph
