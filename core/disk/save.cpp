#include "core/disk/save.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "core/disk/game_file.hpp"
#include "core/format/source.hpp"
#include "core/model/text.hpp"
#include "core/world/digest.hpp"

namespace loopgraph {
namespace {

using namespace std::chrono_literals;

/// A game that changes its save in every step should not wear out the disk.
constexpr std::chrono::microseconds pauseAfterWriting = 250ms;
constexpr std::chrono::microseconds pauseAfterFailing = 2s;
/// A game that puts more than this faster than the disk takes it has to wait.
constexpr std::size_t mostBytesAhead = std::size_t{64} << 20U;
constexpr std::size_t mostRecentBytes = std::size_t{64} << 10U;

}  // namespace

SaveLocation saveLocationOf(const Game& game, const std::string& gamePath) {
    const std::string saves = platform().dataFolder() + "/loopgraph/saves/";
    const std::string named = saves + idOf(game, gamePath);
    if (!game.id.empty()) return {named};

    // Many games have the same file name. One without an id is also known by its title and its path, and
    // keeps its save while either of them stays the same.
    const std::filesystem::path file = platform().realPath(gamePath);
    const auto mark = [](std::string_view text) { return Digest().add(text).value() % 1'000'000'007; };
    // Without a title, its folder and its loops stand in.
    std::string title = game.title;
    if (title.empty()) {
        title = file.parent_path().filename();
        for (const Loop& loop : game.loops) title += " " + loop.id;
    }
    const std::string start = concat(idOf(game, file), "-", mark(concat(title, " ", game.start)), "-");
    const std::string end = concat("-at-", mark(file.string()));
    std::vector<std::string> folders = platform().list(saves);
    std::ranges::sort(folders);
    auto found = std::ranges::find_if(folders, [&](const auto& name) { return name.ends_with(end); });
    if (found == folders.end())
        found = std::ranges::find_if(folders, [&](const auto& name) { return name.starts_with(start); });
    return {saves + (found == folders.end() ? start + end.substr(1) : *found), named};
}

void Save::Batch::put(std::string_view key, std::optional<std::string> value) {
    const auto [entry, isNew] = store.try_emplace(std::string(key));
    if (!isNew) bytes -= footprint(key, entry->second);
    bytes += footprint(key, value);
    entry->second = std::move(value);
}

void Save::Batch::take(Batch& later) {
    for (auto& [name, value] : later.variables) variables[name] = std::move(value);
    for (auto& [key, value] : later.store) put(key, std::move(value));
    later = {};
}

Save::Save(const SaveLocation& location, SaveStorage::Warn warn)
    : warn_(std::move(warn)),
      storage_(platform().openSave(location, [this](const std::string& text) { queueWarning(text); })) {
    try {
        variables_ = storage_->readVariables();
    } catch (const FileError& error) {
        stopSaving(error.what());
    }
    deliverWarnings();
}

Save::~Save() {
    writer_.reset();
    flush();
}

std::optional<std::string> Save::get(std::string_view key) {
    {
        const std::lock_guard lock(mutex_);
        for (const Batch* batch : {&step_, &recent_, &committed_, &beingWritten_}) {
            if (const auto found = batch->store.find(key); found != batch->store.end()) return found->second;
        }
        if (!mayWrite_) return std::nullopt;
    }
    std::optional<std::string> value;
    try {
        value = storage_->read(key);
    } catch (const FileError& error) {
        stopSaving(error.what());
    }
    remember(key, value);
    return value;
}

void Save::write(std::string_view key, std::optional<std::string_view> value) {
    step_.put(key, std::optional<std::string>(value));
    if (step_.bytes + waitingBytes_ > mostBytesInMemory)
        throw std::length_error(
            concat("More than ", mostBytesInMemory >> 20U, " MiB are waiting to be saved."));
}

/// Besides being quick, this keeps the values in use in step with the variables when a second player
/// changes the save.
void Save::remember(std::string_view key, const std::optional<std::string>& value) {
    const std::size_t size = footprint(key, value);
    if (recent_.bytes + size > mostRecentBytes) recent_ = {};
    if (size <= mostRecentBytes) recent_.put(key, value);
}

void Save::commit(const SavedValues& changedVariables) {
    step_.variables = changedVariables;
    if (!step_.empty()) {
        for (const auto& [key, value] : step_.store) remember(key, value);
        {
            const std::lock_guard lock(mutex_);
            committed_.take(step_);
            waitingBytes_ = committed_.bytes + beingWritten_.bytes;
        }
        if (waitingBytes_ > mostBytesAhead && !hasFailed_) flush();
        if (!writer_) writer_ = platform().startTask([this] { return writeInBackground(); });
        writer_->wake();
    }
    deliverWarnings();
}

bool Save::flush() {
    const bool isWritten = writeCommitted();
    deliverWarnings();
    return isWritten;
}

std::optional<std::chrono::microseconds> Save::writeInBackground() {
    if (const std::lock_guard lock(mutex_); !mayWrite_ || (committed_.empty() && beingWritten_.empty()))
        return std::nullopt;
    return writeCommitted() ? pauseAfterWriting : pauseAfterFailing;
}

bool Save::writeCommitted() {
    const std::lock_guard writeLock(writeMutex_);
    {
        const std::lock_guard lock(mutex_);
        beingWritten_.take(committed_);
        if (beingWritten_.empty() || !mayWrite_) return beingWritten_.empty();
    }
    try {
        storage_->write(beingWritten_);
        const std::lock_guard lock(mutex_);
        beingWritten_ = {};
        hasFailed_ = false;
    } catch (const std::exception& error) {
        queueWarning(concat(error.what(), " The game's progress is not saved."));
        hasFailed_ = true;
    }
    return !hasFailed_;
}

/// The game takes what could not be read for missing, and would write a beginner's progress over it.
void Save::stopSaving(const std::string& cause) {
    queueWarning(concat(cause, " The save is left as it is, and the game's progress is not saved."));
    const std::lock_guard lock(mutex_);
    mayWrite_ = false;
}

void Save::queueWarning(const std::string& message) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(lastWarning_, message) != message) warnings_.push_back(message);
}

void Save::deliverWarnings() {
    std::unique_lock lock(mutex_);
    const std::vector<std::string> messages = std::exchange(warnings_, {});
    lock.unlock();
    for (const std::string& message : messages) warn_(message);
}

}  // namespace loopgraph
