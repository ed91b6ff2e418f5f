#pragma once

#include <string>

#include "core/model/files.hpp"
#include "core/model/game.hpp"

namespace loopgraph {

struct PictureOptions {
    bool dark = false;
    bool withLegend = false;
    double scale = 1;      ///< Of a PNG.
    bool shrinks = false;  ///< Whether a PNG that would be too large is made smaller, instead of refused.
    const Files* files = nullptr;  ///< Where a storyboard's images lie.
};

/// The canvas's picture of a game, in the format that the file's name tells, which must be a picture's.
/// It needs a QGuiApplication, and replaces the file if that is there. Throws FileError.
void exportPicture(const Game& game, const std::string& path, const PictureOptions& options);

}  // namespace loopgraph
