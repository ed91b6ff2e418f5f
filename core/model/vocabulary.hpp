#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/model/game.hpp"

// The words for the model's enumerations in files and on screen, each list in its enum's order.

namespace loopgraph {

template <class Enum>
inline constexpr std::array<std::string_view, 0> wordsFor{};

template <>
inline constexpr auto wordsFor<LoopKind> = std::to_array<std::string_view>({"title", "stage", "game-over",
                                                                            "ending", "menu", "other"});
template <>
inline constexpr auto wordsFor<Verb> = std::to_array<std::string_view>({"replace", "push", "exit", "restart",
                                                                        "unwind", "quit", "stay", "load"});
template <>
inline constexpr auto wordsFor<TriggerKind> = std::to_array<std::string_view>({"key", "action", "command",
                                                                               "choice", "signal", "start",
                                                                               "resume", "after"});
template <>
inline constexpr auto wordsFor<TimingMode> = std::to_array<std::string_view>({"command", "event", "free",
                                                                              "synced", "variable", "fixed"});
template <>
inline constexpr auto wordsFor<FrameColour> = std::to_array<std::string_view>({"grey", "red", "orange",
                                                                               "yellow", "green", "teal",
                                                                               "blue", "violet", "pink"});
template <>
inline constexpr auto wordsFor<TextPosition> = std::to_array<std::string_view>({"center", "top", "bottom",
                                                                                "left", "right"});
template <>
inline constexpr auto wordsFor<DisabledEntries> = std::to_array<std::string_view>({"hide", "dim"});
template <>
inline constexpr auto wordsFor<Setting> = std::to_array<std::string_view>({"music", "sound", "full-screen",
                                                                           "controls"});
template <>
inline constexpr auto wordsFor<RuleKind> = std::to_array<std::string_view>({"never", "possible",
                                                                            "staysPossible"});

template <class Enum>
constexpr std::string_view wordFor(Enum value) {
    return wordsFor<Enum>[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> fromWord(std::string_view word) {
    for (std::size_t i = 0; i < wordsFor<Enum>.size(); ++i) {
        if (wordsFor<Enum>[i] == word) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

}  // namespace loopgraph
