#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/model/game.hpp"

// The rules for ids and names. Each `whyNot` function gives the reason why a text is invalid, or nothing.

namespace loopgraph {

constexpr std::size_t longestId = 64;

std::optional<std::string> whyNotAnId(std::string_view text);
std::optional<std::string> whyNotAVariableName(std::string_view text);

/// A file that holds such a trigger is unreadable.
std::optional<std::string> whyNotATrigger(const Trigger& trigger);

/// Whether a field is there for remarks or for other tools, and so is kept without a warning.
bool isExtensionField(std::string_view name);

/// The id that is closest to any text: "Game over!" gives `game_over`, and "1-2" gives `loop_1_2`.
std::string idFrom(std::string_view text, std::string_view fallback = "loop");

}  // namespace loopgraph
