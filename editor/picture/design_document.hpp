#pragma once

#include <string>
#include <vector>

#include "editor/picture/picture.hpp"
#include "editor/tools/pack/pack.hpp"

namespace loopgraph {

/// Writes one web page with the game's picture, notes, rules and findings beside the running game. It takes
/// any draft, with the files beside `options.game`, and replaces `options.output` if that is there.
/// It needs a QGuiApplication, but not its thread. Gives the warnings, and throws FileError.
std::vector<std::string> exportDesignDocument(const Game& game, const pack::PackOptions& options,
                                              PictureOptions look);

}  // namespace loopgraph
