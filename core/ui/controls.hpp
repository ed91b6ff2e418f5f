#pragma once

#include <functional>

#include "core/ui/card.hpp"

namespace loopgraph {

/// What a line means to the top loop. The number or the name of a menu entry or a button picks it, unless
/// the loop has a command of just those words. Anything else stays the command that it is.
Input interpretLine(const Run& run, const Input& line);

/// Turns keys and clicks into a card's choices and signals. Hand translate() to RunOptions, so that each key
/// is read by the loop that takes it, and a recording holds choices and signals instead of the keys that made
/// them.
class Controls {
public:
    /// Says what the button at a point of the screen gives, if one of that card lies there.
    using Picker = std::function<std::optional<Input>(const Card&, Point)>;

    void setPicker(Picker picker) { picker_ = std::move(picker); }

    /// A second press without a release is auto-repeat, which moves through a menu and does nothing else.
    std::optional<Input> translate(const Run& run, const Input& input);

    /// The selected entry of the menu of the loop at that level, whose card this is.
    std::size_t selected(std::size_t level, const Card& card) const;

    /// A loop has started at that level, so its menu starts at the top.
    void forget(std::size_t level);

private:
    struct MenuSelection {
        std::string entry;
        std::size_t index = 0;  // For when that entry has gone.
    };

    std::optional<Input> press(const Run& run, const Input& input);
    void point(const Run& run, const Input& input);
    void select(std::size_t level, const Card& card, std::size_t index);

    Picker picker_;
    std::vector<MenuSelection> selections_;  // By level: a paused menu keeps its place.
    KeySet consumed_;                        // Down, and kept from the game.
    Point pointer_{-1, -1};
};

}  // namespace loopgraph
