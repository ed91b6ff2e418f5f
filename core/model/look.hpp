#pragma once

#include <string>

#include "core/model/game_index.hpp"

namespace loopgraph {

/// The inherited fields of a loop. An empty text, or a key that the theme lacks, means none or the default.
struct Look {
    std::string image;
    std::string music;
    std::string status;
    ThemeFields theme;  ///< None of its texts is empty.
    bool operator==(const Look&) const = default;
};

/// Takes each field from the loop or group itself, else from its nearest group that has it, else from the
/// game.
Look lookOf(const Game& game, const GroupTree& groups, const Owner& owner);

/// Whether it, or a group around it, has `checkpoint`.
bool takesCheckpoint(const Game& game, const GroupTree& groups, const Owner& owner);

}  // namespace loopgraph
