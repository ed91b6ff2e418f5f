#pragma once

#include <QStringList>

#include "core/model/game.hpp"

// The files that go with a game: scripts, pictures, sounds and tests. Paths are relative to its folder.

namespace loopgraph {

struct Companions {
    QStringList missing;    ///< Those that the other folder lacks.
    QStringList different;  ///< Those that it has, with other contents.
};

/// A script may ask for any file, so with one script in the game, all files of those kinds count.
Companions companionsOf(const Game& game, const QString& folder, const QString& otherFolder);

/// Overwrites nothing. Throws FileError.
void copyCompanions(const QStringList& paths, const QString& folder, const QString& otherFolder);

}  // namespace loopgraph
