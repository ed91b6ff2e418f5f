#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/runtime/run.hpp"

// What the player shows of a loop, as data. A window lays it out, and a terminal prints it.

namespace loopgraph {

/// A menu entry or a signal's button.
struct Button {
    Input input;          ///< What picking it gives the game. Its text is the button's name.
    std::size_t number;   ///< The digit, or the line, that picks it; 0 for none.
    std::string outcome;  ///< Where it leads now. Empty if no `if` holds, and for a menu entry.
    bool operator==(const Button&) const = default;
};

/// Describes a transition that has no button: it fires on keys, a command, a timer or a condition.
struct Hint {
    std::vector<std::string> keys;  ///< `Enter`, `any key`.
    std::string words;              ///< The other triggers: `“go north”`, `after 3 s`, `when lives == 0`.
    std::string outcome;
    bool isEnabled;  ///< Its `if` holds.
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
    std::vector<Button> menu;  ///< The choices whose `if` holds.
    std::vector<Button> buttons;
    std::vector<Hint> hints;
    bool operator==(const Card&) const = default;
};

/// As one line: `2. died → Game over`, without the number if that is 0; `Escape, P → Paused`.
std::string describe(const Button& button, std::size_t number);
std::string describe(const Hint& hint);

/// The card of the loop at that level of the stack, as if it were on top.
Card cardAt(const Run& run, std::size_t level);

/// The stack must not be empty.
inline Card topCard(const Run& run) {
    return cardAt(run, run.topLevel());
}

/// How much of the top loop's next timer has run, from 0 to 1. Nothing if it has none, or if its clock
/// moves only with input.
std::optional<double> timerProgress(const Run& run);

/// Whether a menu uses that key, so that its loop does not get it.
bool isMenuKey(Key key);

}  // namespace loopgraph
