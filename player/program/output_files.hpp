#pragma once

#include "player/program/player.hpp"

class QImage;

// The files that --record and --screenshot write. These throw FileError.

namespace loopgraph {

/// Finds out before the game, and not after it, that one cannot be written. Without --force, the only file
/// that one may replace is an earlier one of its kind, which the game does not use.
void checkOutputFiles(const PlayerOptions& options, const Game& game);

void writeScreenshot(const std::string& path, const QImage& picture);

}  // namespace loopgraph
