#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "editor/tools/edit/edit.hpp"

// The inherited fields of the game, a group or a loop, each as text. The game's place is `Place{}`.

namespace loopgraph {

enum class LookKey : std::uint8_t {
    Image,
    Music,
    Status,
    Font,
    TextColour,
    PanelColour,
    AccentColour,
    Corners,
    Position,
    Disabled,
    Prompts,
};

/// Nothing if the field is inherited, and an empty text if it is switched off.
using LookValue = std::optional<std::string>;

LookValue ownValueOf(const Game& game, const Place& place, LookKey key);
/// The value must be a number, or one of its words, where the field takes that.
void setOwnValue(Game& game, const Place& place, LookKey key, const LookValue& value);

/// The nearest group around the place that has the field, or else the game if that has it.
std::optional<Place> sourceOf(const Game& game, const Place& place, LookKey key);

/// Whether an empty text switches the field off.
constexpr bool canSwitchOff(LookKey key) {
    return key < LookKey::Corners;
}

}  // namespace loopgraph
