#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Makes a folder that plays a game where there is no Qt, Lua or loopgraph. See docs/shipping.md.

namespace loopgraph::pack {

/// Is told the stage and the share that is done, from 0 to 1. False stops the work.
using Progress = std::function<bool(std::string_view stage, double share)>;

struct Order {
    std::string game;
    std::string folder;
    std::string player;  ///< A C++ game's own program; empty for loopgraph-player.
    bool replaces = false;
    Progress progress = [](std::string_view, double) { return true; };
};

struct Report {
    std::vector<std::string> errors;  ///< The game's. If there is one, nothing has been written.
    std::vector<std::string> warnings;
    std::vector<std::string> summary;  ///< What was packed, and what was left out.
};

/// Throws FileError if the folder cannot be made, or the work is stopped: all is then as it was before.
/// Any thread may call it.
Report packGame(const Order& order);

/// Whether packGame() has made that folder.
bool isPack(const std::string& folder);

}  // namespace loopgraph::pack
