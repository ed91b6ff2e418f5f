#pragma once

#include <optional>

#include <QDateTime>
#include <QFileInfo>
#include <QString>

#include "core/model/game.hpp"

// The C++ in a game's folder.

namespace loopgraph {

/// A script takes the place of a body.
inline bool runsCppBody(const Loop& loop) {
    return !loop.body.empty() && loop.script.empty();
}

bool isCppFile(const QString& path);

/// The nearest first, and none from a build folder. It does not look for long: a game may lie in a home
/// folder.
QFileInfoList cppFilesIn(const QString& folder);

struct SourceLine {
    QString path;  ///< In the game's folder.
    int line = 1;
};

/// The file that is named after the body; or else the class that is registered under that name; or else the
/// line that registers it.
std::optional<SourceLine> findBodySource(const QString& folder, const QString& body);

/// The first `FILE:LINE` in a line from a compiler, CMake or addr2line that is a file of that folder.
std::optional<SourceLine> sourceLineIn(const QString& message, const QString& folder);

bool hasCppChangedSince(const QString& folder, const QDateTime& time);

}  // namespace loopgraph
