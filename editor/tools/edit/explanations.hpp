#pragma once

#include <array>
#include <string>

#include "editor/tools/edit/edit.hpp"

// The texts with which the editor explains a game to its designer.

namespace loopgraph {

/// What each word of the file format means, in its enum's order.
template <class Enum>
inline constexpr std::array<const char*, 0> meaningsOf{};

template <>
inline constexpr auto meaningsOf<Verb> =
    std::array{"end this loop, and start the target",       "pause this loop, and start the target above it",
               "end this loop, and resume the one beneath", "start this loop afresh",
               "end loops until the target is on top",      "end the game",
               "go on with this loop, after Set and Say",   "go back to the checkpoint, if there is one"};

template <>
inline constexpr auto meaningsOf<LoopKind> = std::array{"where a play begins, and comes back to",
                                                        "where the game is played",
                                                        "the player has lost",
                                                        "the player has won",
                                                        "choices, settings, a pause screen",
                                                        "anything else"};

template <>
inline constexpr auto meaningsOf<TriggerKind> =
    std::array{"a press of a key or mouse button",
               "a press of any key of an action",
               "a typed line of text; * is any line",
               "an entry of the loop’s menu",
               "raised by the loop’s code, or by a button on its card",
               "the loop has just started",
               "the loop above has ended with this result; * is any",
               "the loop has run for this many seconds"};

template <>
inline constexpr auto meaningsOf<TimingMode> = std::array{
    "a step for each line of text, with a prompt",    "a step for each key, click or move of the mouse",
    "a step each frame, as fast as the machine goes", "a step each frame, then a sleep until the next is due",
    "a step each frame, as long as the frame took",   "steps of equal length, drawn smoothly in between"};

template <class Enum>
constexpr const char* meaningOf(Enum value) {
    return meaningsOf<Enum>[static_cast<std::size_t>(value)];
}

/// A line for each trigger, for the verb, and for each variable that the game lacks.
std::string explainRule(const Game& game, const Transition& rule);

/// Names what the moved loops and groups inherited before, but not after. Empty if there is nothing.
std::string describeLostTransitions(const Game& before, const Game& after, const Selection& moved);

}  // namespace loopgraph
