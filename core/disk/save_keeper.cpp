#include "core/disk/save_keeper.hpp"

#include <filesystem>
#include <utility>

#include "core/disk/disk.hpp"
#include "core/format/save_file.hpp"
#include "core/model/text.hpp"

namespace loopgraph {

namespace fs = std::filesystem;

SaveKeeper::SaveKeeper(std::string folder, std::function<void(const std::string&)> tell)
    : folder_(std::move(folder)), path_(folder_ + "/save.json"), tell_(std::move(tell)) {
    std::error_code error;
    if (fs::status(path_, error).type() == fs::file_type::not_found) return;
    std::string bytes;
    try {
        bytes = readBytes(path_);
    } catch (const FileError& failure) {
        mayWrite_ = false;
        warn(concat(failure.what(), " The game starts afresh, and saves nothing."));
        return;
    }
    try {
        values_ = readSave(Source(path_, std::move(bytes)));
    } catch (const FileError& damage) {
        setAside(damage.what());
    }
}

void SaveKeeper::setAside(const std::string& cause) {
    std::error_code error;
    const std::string aside = unusedPath(folder_ + "/save.damaged-", ".json");
    fs::rename(path_, aside, error);
    mayWrite_ = !error;
    warn(error ? concat(cause, " The save cannot be set aside (", error.message(), "), so nothing is saved.")
               : concat(cause, " The save has been set aside as ", aside, ", and the game starts afresh."));
}

void SaveKeeper::note(const SavedValues& current) {
    for (const auto& [name, value] : current) {
        Value& seen = seen_.try_emplace(name, value).first->second;
        if (seen == value) continue;
        values_[name] = seen = value;
        hasNews_ = true;
    }
}

bool SaveKeeper::flush() {
    if (!hasNews_) return true;
    if (!mayWrite_) return false;
    try {
        std::error_code toldByTheWrite;
        fs::create_directories(folder_, toldByTheWrite);
        writeAtomically(path_, writeSave(values_));
        hasNews_ = false;
    } catch (const FileError& failure) {
        warn(concat(failure.what(), " The game's progress is not saved."));
    }
    return !hasNews_;
}

void SaveKeeper::warn(const std::string& message) {
    if (std::exchange(lastWarning_, message) != message) tell_(message);
}

}  // namespace loopgraph
