#pragma once

#include <string>

#include "core/model/preferences.hpp"
#include "core/platform/save_storage.hpp"

namespace loopgraph {

/// The player's preferences, in a file of their own beside the save. Trouble with it gives a warning.
class PreferencesFile {
public:
    PreferencesFile(std::string saveFolder, SaveStorage::Warn warn);

    /// What was last read or written. The defaults stand in for whatever was missing or damaged.
    const Preferences& preferences() const { return preferences_; }
    /// Does nothing if they are the same.
    void write(const Preferences& preferences);

private:
    void read();

    std::string folder_;
    std::string path_;
    SaveStorage::Warn warn_;
    Preferences preferences_;
    bool hasFailed_ = false;
};

}  // namespace loopgraph
