#pragma once

#include <map>

#include "core/model/keys.hpp"

namespace loopgraph {

/// What the player has set in a game's `settings` rows. No run depends on it.
struct Preferences {
    static constexpr int fullVolume = 100;

    int music = fullVolume;
    int sound = fullVolume;
    bool fullScreen = false;
    std::map<Key, Key> keys{};  ///< For a key of an action, the one that the player presses in its place.
    bool operator==(const Preferences&) const = default;
};

}  // namespace loopgraph
