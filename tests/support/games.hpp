#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/machine/program.hpp"

namespace loopgraph::test {

/// A path in the source tree, such as "tests/cases/games/mario.loops.json".
std::string sourcePath(std::string_view relative);

/// A program in the build's `bin` folder.
std::string programPath(std::string_view name);

/// The files of a folder of the source tree whose names end so, sorted.
std::vector<std::string> filesIn(std::string_view folder, std::string_view suffix);

/// One of tests/cases/games, by name.
Game caseGame(std::string_view name);

/// A game from its JSON fields, without the braces, `format` and `version`.
Game gameOf(std::string_view fields, int version = 1);

/// Throws if the game has an error.
std::shared_ptr<const Program> programOf(const Game& game);

}  // namespace loopgraph::test
