#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/game.hpp"

// Makes a folder or a web page that plays a game where there is no loopgraph. See docs/shipping.md.
// Any thread may call these. They throw FileError if they fail or are stopped, and have then changed nothing.

namespace loopgraph::pack {

/// Gets the current stage and the share that is done, from 0 to 1. False stops the work.
using PackProgress = std::function<bool(std::string_view stage, double share)>;

enum class PackFormat : std::uint8_t { Page, Zip, Folder };

/// By the end of the name.
PackFormat formatOf(const std::string& output);

struct PackOptions {
    std::string game;
    std::string output;
    std::string player;  ///< A C++ game's own program; empty for loopgraph-player.
    bool replace = false;
    bool isForWeb = false;
    std::vector<std::string> include;  ///< Globs.
    std::vector<std::string> exclude;
    PackProgress progress = [](std::string_view, double) { return true; };
};

struct PlannedFile {
    std::string path;    ///< From the game's folder.
    std::string reason;  ///< Why it is taken to be used; empty if it is not.
    bool isPacked = false;
    bool isRequired = false;  ///< The game halts without it.
};

struct PackPlan {
    std::vector<std::string> errors;  ///< With one of these, the game must not be packed.
    std::vector<std::string> warnings;
    std::string gameName;            ///< The game file's name in the pack.
    Game game;                       ///< As players get it.
    std::vector<PlannedFile> files;  ///< Those that are used, and the others that the game could read.
};

struct PackResult {
    std::vector<std::string> warnings;
    std::string summary;
};

/// Validates the game and chooses its files. Writes nothing.
PackPlan planPack(const PackOptions& options);

/// For a design document: the game may be unsaved or have errors, is not checked, and keeps its notes.
PackPlan planDraft(const Game& game, const PackOptions& options);

PackResult writePack(const PackPlan& plan, const PackOptions& options);

/// Throws now what writePack() would throw about the output.
void requireFreeOutput(const PackOptions& options);

/// Whether writePack() has made that folder or file.
bool isPack(const std::string& path);

bool hasWebRuntime();

/// Tells `progress`, and throws if that says to stop.
void announce(const PackOptions& options, std::string_view stage, double share);

}  // namespace loopgraph::pack
