#pragma once

#include <functional>

#include "core/ui/dialogue.hpp"
#include "core/ui/key_map.hpp"
#include "core/ui/layout.hpp"
#include "core/ui/settings_menu.hpp"
#include "core/ui/text_entry.hpp"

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
    using Picker = std::function<std::optional<Pick>(const Card&, Point)>;

    explicit Controls(const Program& program) : settings_(program) {}

    void setPicker(Picker picker) { picker_ = std::move(picker); }

    /// A second press without a release is auto-repeat, which moves through a menu and does nothing else.
    std::optional<Input> translate(const Run& run, const Input& input);
    /// Whether it has a use for that key's auto-repeat now.
    bool takesRepeats(const Run& run, Key pressed) const;

    /// The card as the player sees it: with its page of dialogue, and without what must wait for that.
    Card cardAt(const Run& run, std::size_t level) const;
    /// What each key means to the top loop, whose card this is.
    KeyTable keyTable(const Run& run, const Card& card) const;
    Dialogue& dialogue() { return dialogue_; }
    SettingsMenu& settings() { return settings_; }
    const SettingsMenu& settings() const { return settings_; }

    /// For Card::buttonAt(), of the loop at that level, whose card this is. Only a list starts with a
    /// selection.
    std::size_t selected(std::size_t level, const Card& card) const;

    /// A loop has started at that level, so its menu and its dialogue start at the top.
    void forget(std::size_t level);

private:
    struct MenuSelection {
        std::optional<Input> entry;
        std::size_t index = 0;  // For when that entry has gone.
        bool lastsWhileHovered = false;
    };

    struct SliderDrag {
        Input row;
        Point start;
    };

    std::optional<Input> release(Key pressed);
    std::optional<Input> press(const Run& run, const Card& card, const Input& input);
    bool handleSettingsKey(const Run& run, const Card& card, Key key, bool repeats);
    void drag(const Card& card, const SliderDrag& slider);
    bool turnsPage(const Run& run, const Card& card, Key key) const;
    bool moveSelection(const Run& run, const Card& card, Key key);
    std::optional<Input> pickedBy(const Run& run, const Card& card, Key key) const;
    void point(const Run& run, const Input& input);
    void select(std::size_t level, const Card& card, std::size_t index);

    Picker picker_;
    Dialogue dialogue_;
    SettingsMenu settings_;
    TextEntry textEntry_;
    PressedKeys pressedKeys_;
    std::optional<SliderDrag> drag_;
    bool usesPad_ = false;                   // The last key was a gamepad's.
    std::vector<MenuSelection> selections_;  // By level: a paused menu keeps its place.
    KeySet consumed_;                        // Down, and kept from the game.
    Point pointer_{-1, -1};
    bool clickIsEnter_ = false;
};

}  // namespace loopgraph
