#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/runtime/run.hpp"

// What the player shows of a loop, as data. A window lays it out, and a terminal prints it.

namespace loopgraph {

/// A menu entry, an area of the screen, or a signal's button.
struct Button {
    Input input;             ///< What picking it gives the game.
    std::string label{};     ///< With each `{name}` filled in.
    std::size_t number = 0;  ///< The digit, or the line, that picks it; 0 for none.
    std::string outcome{};   ///< Where a signal leads now. Empty if no `if` holds.
    bool isEnabled = true;
    std::vector<Box> areas{};  ///< If it has any, it is picked there, and is not drawn as a button.

    // With one of these, a menu entry is a row of settings.
    std::optional<double> level{};  ///< A slider, from 0 to 1.
    std::optional<bool> isOn{};     ///< A switch.
    std::string value{};            ///< A text at its right end.

    bool isRow() const { return level || isOn || !value.empty(); }
    bool operator==(const Button&) const = default;
};

/// A choice whose `if` does not hold, where the theme shows those.
struct DimmedEntry {
    std::size_t position;  ///< How many entries of the menu come before it.
    std::string label;
    bool operator==(const DimmedEntry&) const = default;
};

/// A line of dialogue, filled in.
struct SpokenLine {
    std::string who;
    std::string text;
    std::string image;
    bool operator==(const SpokenLine&) const = default;
};

/// Describes a transition that has no button: it fires on keys, a command, a timer or a condition.
struct Hint {
    std::vector<std::string> keys;  ///< `Enter`, `any key`.
    std::string words;              ///< The other triggers: `“go north”`, `after 3 s`, `when lives == 0`.
    std::string outcome;
    bool isEnabled;        ///< Its `if` holds.
    std::string prompt{};  ///< What players see beside the keys: the names of its actions, and its commands.
    bool operator==(const Hint&) const = default;
};

struct ShownVariable {
    std::string name;
    Value value;
    bool operator==(const ShownVariable&) const = default;
};

/// A loop with a body shows only its menu, so its text, variables, buttons and hints are empty.
struct Card {
    std::string label;
    LoopKind kind = LoopKind::Stage;
    bool hasBody = false;
    bool isOverlay = false;
    bool isCommand = false;  ///< It is shown as a transcript, and its buttons are picked by numbered lines.
    bool hasPrompt = false;  ///< It is a `command` loop that accepts typed lines.
    std::string text;        ///< With each `{name}` filled in.
    std::vector<ShownVariable> variables;
    std::vector<Button> menu;  ///< The choices whose `if` holds, and after them the areas.
    std::vector<DimmedEntry> dimmed{};
    std::vector<Button> buttons;
    std::vector<Hint> hints;
    std::vector<std::string> commands{};  ///< Those among the hints whose `if` holds.

    std::string image{};
    std::string status{};
    ThemeFields theme{};
    bool isScene = false;              ///< It has an image, areas or dialogue, so its text keeps to a panel.
    bool hasHeading = true;            ///< A scene often needs none.
    std::optional<SpokenLine> line{};  ///< The page of dialogue that is being read. See Dialogue.
    bool hasMore = false;              ///< Enter turns that page.

    /// Whether the menu has entries that are no areas.
    bool hasList() const { return !menu.empty() && menu.front().areas.empty(); }
    bool hasAreas() const { return !menu.empty() && !menu.back().areas.empty(); }
    /// Counts through the menu and then the buttons. Null past their end.
    const Button* buttonAt(std::size_t index) const;
    bool operator==(const Card&) const = default;
};

/// As one line: `2. died → Game over`, without the number if that is 0; `Escape, P → Paused`.
std::string describe(const Button& button, std::size_t number);
std::string describe(const Hint& hint);
/// `Smith: Good morning.`
std::string describe(const SpokenLine& line);

/// Whether an overlay's image is that of the game, or of a group around both loops. It is then not shown, as
/// it would hide the loop beneath.
bool inheritsImageWith(const Game& game, const GroupTree& groups, const Loop& overlay, const Loop& beneath);

/// Without what is meant for the designer: variables, timers, conditions, and where things lead.
Card withoutHints(Card card);

/// The card of the loop at that level of the stack, as if it were on top.
Card cardAt(const Run& run, std::size_t level);

/// The stack must not be empty.
inline Card topCard(const Run& run) {
    return cardAt(run, run.topLevel());
}

/// How much of the top loop's next timer has run, from 0 to 1. Nothing if it has none, or if its clock
/// moves only with input.
std::optional<double> timerProgress(const Run& run);

/// Whether a transition of the top loop names that key, and not just `"*"`.
bool topNamesKey(const Run& run, Key key);

}  // namespace loopgraph
