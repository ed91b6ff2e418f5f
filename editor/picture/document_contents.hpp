#pragma once

#include <string>
#include <vector>

#include "core/check/check.hpp"
#include "editor/picture/exported_picture.hpp"

namespace loopgraph {

/// What a design document shows beside the game.
struct DocumentContents {
    const Game& game;
    const ExportedPicture& picture;
    std::string title;
    CheckReport report;
    std::vector<std::string> plays;  ///< From playsFromEachLoop().
};

/// For player/web/document/contents.js.
std::string jsonOf(const DocumentContents& contents);

}  // namespace loopgraph
