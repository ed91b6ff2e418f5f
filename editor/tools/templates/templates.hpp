#pragma once

#include <span>
#include <string_view>

#include "core/model/game.hpp"

namespace loopgraph {

/// A small, valid game to start a new one from. Its files lie in resources/templates.
struct GameTemplate {
    std::string_view name;         ///< As `loopgraph new --template` takes it.
    std::string_view title;        ///< As a list for people shows it.
    std::string_view description;  ///< One line.
    std::string_view json;
    std::string_view walkthrough;  ///< A play file that fires every transition.

    /// The game, with an `id` that no other has. Without a title of its own it keeps the template's.
    Game makeGame(std::string_view gameTitle = {}) const;
};

std::span<const GameTemplate> gameTemplates();

/// An id that no other game has, even one of the same title. It names the folder of the game's saves.
std::string newGameId(std::string_view title);

/// No loops yet, but an `id` that no other game has.
Game emptyGame();

}  // namespace loopgraph
