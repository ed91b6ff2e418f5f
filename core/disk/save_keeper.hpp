#pragma once

#include <functional>
#include <string>

#include "core/model/value.hpp"

namespace loopgraph {

/// Keeps a game's `saved` variables on disk. No trouble with the save stops the game: it is told as a
/// warning.
class SaveKeeper {
public:
    /// Reads the save in that folder. A damaged one is set aside; one that cannot be read is left alone.
    SaveKeeper(std::string folder, std::function<void(const std::string&)> tell);

    const SavedValues& values() const { return values_; }

    /// Notes the values that the game has now. Only those that change after the first call are taken over, so
    /// what this version of the game does not know, or holds in another type or range, is kept.
    void note(const SavedValues& current);
    bool hasNews() const { return hasNews_; }

    /// Writes the news, if there is any. False if that has failed; it can be tried again.
    bool flush();

private:
    void setAside(const std::string& cause);
    void warn(const std::string& message);

    std::string folder_;
    std::string path_;
    std::function<void(const std::string&)> tell_;
    SavedValues values_;
    SavedValues seen_;
    std::string lastWarning_;
    bool hasNews_ = false;
    bool mayWrite_ = true;
};

}  // namespace loopgraph
