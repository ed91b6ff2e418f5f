#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/model/files.hpp"
#include "core/model/game.hpp"

// The files that a game is seen to use, without running it. docs/shipping.md states the rules.
// Paths are relative to the game's folder.

namespace loopgraph {

struct UsedAsset {
    std::string reason;  ///< For people: "named in stage.lua:12".
    /// The game names it in a field, or a certain script passes it straight to `require` or a loader.
    bool isCertain = false;
    bool isScript = false;
    bool isComputed = false;  ///< A name that is put together, or one in a data file, may lead to it.
    bool isData = false;      ///< A file of Tiled's, or JSON.
};

struct NamePlace {
    std::string text;         ///< `stage.lua:12`, or `loop cave, params`.
    bool isInScript = false;  ///< Or in a data file.
};

struct MissingAsset {
    std::string name;
    NamePlace place;
    bool isCertain = false;  ///< The game halts when it gets there.
};

struct GameAssets {
    std::map<std::string, UsedAsset> used;
    std::vector<MissingAsset> missing;
    std::set<std::string> names;  ///< All strings and field names in the scripts and in `params`.

    /// The Lua files among those used.
    std::vector<std::string> scripts() const;
};

/// Follows the loops' scripts and `params`, and the files of `alsoUsed`, which count as guessed and
/// come with their reasons. For a single script, pass a game with just its loop. Files are read through
/// `files`, so unsaved text can take part.
GameAssets findGameAssets(const Game& game, const std::string& gamePath, const Files& files,
                          const std::map<std::string, std::string>& alsoUsed = {});

/// `LICENSE`, `COPYING.txt` and the like, in the game's folder and in those on the way to a file that is
/// used. They are known by their exact names: `license-keys.txt` is none.
std::vector<std::string> licenceTextsFor(const GameAssets& assets, const std::string& folder);

bool hasScripts(const Game& game);
bool hasCppBodies(const Game& game);

}  // namespace loopgraph
