#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/game.hpp"

// The parts of a text for the player that are filled in: `{name}`, and `{name: this|that}`, which may nest.

namespace loopgraph {

/// The offsets are into the text.
struct Placeholder {
    std::string_view name;
    bool isConditional = false;
    std::size_t open = 0;
    std::size_t bar = 0;  ///< Where `this` ends: at `close` if there is no `that`.
    std::size_t close = 0;
};

/// In the order in which they open.
std::vector<Placeholder> parsePlaceholders(std::string_view text);

/// Only their names.
std::vector<std::string_view> placeholdersIn(std::string_view text);

using VariableLookup = std::function<std::optional<Value>(std::string_view name)>;

/// A placeholder stays as written if `valueOf` gives nothing for it. So does a conditional one if its
/// variable is not true or false, or if the game's file has version 1.
std::string fillPlaceholders(std::string_view text, const VariableLookup& valueOf,
                             int version = Game::newestVersion);

}  // namespace loopgraph
