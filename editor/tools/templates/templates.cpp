#include "editor/tools/templates/templates.hpp"

#include <array>
#include <random>

#include "core/format/game_reader.hpp"
#include "core/model/names.hpp"
#include "core/model/text.hpp"

namespace loopgraph {
namespace {

constexpr std::array templates{
    GameTemplate{
        "blank",
        "Blank",
        "One loop, and nothing else.",
#include "embedded/blank.loops.json"
        ,
#include "embedded/blank.play"
    },
    GameTemplate{
        "arcade",
        "Arcade",
        "A title, three stages with lives, a pause menu, Continue, Options and an ending.",
#include "embedded/arcade.loops.json"
        ,
#include "embedded/arcade.play"
    },
    GameTemplate{
        "adventure",
        "Text adventure",
        "Rooms that are played by typing, with a key and a locked door.",
#include "embedded/adventure.loops.json"
        ,
#include "embedded/adventure.play"
    },
    GameTemplate{
        "story",
        "Story",
        "Scenes with dialogue, a clue, a chance and two endings, with Continue and Options.",
#include "embedded/story.loops.json"
        ,
#include "embedded/story.play"
    },
    GameTemplate{
        "menus",
        "Menus",
        "A main menu, options with volumes, and a question before quitting.",
#include "embedded/menus.loops.json"
        ,
#include "embedded/menus.play"
    },
};

}  // namespace

std::string newGameId(std::string_view title) {
    constexpr std::string_view letters = "0123456789abcdefghijklmnopqrstuvwxyz";
    constexpr std::size_t randomLetters = 10;
    std::string id = concat(idFrom(title, "game").substr(0, longestId - randomLetters - 1), "_");
    std::random_device random;
    for (std::size_t i = 0; i < randomLetters; ++i) id += letters[random() % letters.size()];
    return id;
}

Game GameTemplate::makeGame(std::string_view gameTitle) const {
    Game game = readGame(Source(std::string(name), std::string(json)));
    if (!gameTitle.empty()) game.title = gameTitle;
    game.id = newGameId(game.title);
    return game;
}

Game emptyGame() {
    return {.id = newGameId("")};
}

std::span<const GameTemplate> gameTemplates() {
    return templates;
}

}  // namespace loopgraph
