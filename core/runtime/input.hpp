#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/model/axes.hpp"
#include "core/model/keys.hpp"

namespace loopgraph {

enum class InputKind : std::uint8_t {
    Press,
    Release,
    Mouse,
    Command,
    Choice,
    Signal,
    Write,
    Axis,
    Wheel,
    Text,
    Setting
};

/// One event from outside the game. It waits in the run's queue until a step takes it.
struct Input {
    InputKind kind = InputKind::Press;
    Key key{};
    PadAxis axis{};
    int line = 0;  ///< Of the play file that it comes from, for messages; 0 for live input.
    double x = 0;  ///< In logical pixels; or the value of an axis, or the notches of the wheel.
    double y = 0;
    std::string text;

    static Input press(Key key) { return {.kind = InputKind::Press, .key = key}; }
    static Input release(Key key) { return {.kind = InputKind::Release, .key = key}; }
    static Input mouse(double x, double y) { return {.kind = InputKind::Mouse, .x = x, .y = y}; }
    static Input moveAxis(PadAxis which, double value) {
        return {.kind = InputKind::Axis, .axis = which, .x = value};
    }
    static Input wheel(double notches) { return {.kind = InputKind::Wheel, .x = notches}; }
    /// For a body that takes text. Live input holds what was just typed, and translated input the whole line.
    static Input typed(std::string line) { return {.kind = InputKind::Text, .text = std::move(line)}; }
    /// Names a row of a menu's settings. It never reaches the game.
    static Input setting(std::string row) { return {.kind = InputKind::Setting, .text = std::move(row)}; }
    /// The text is made one trimmed line, which is what a recording can hold.
    static Input command(std::string_view text);
    static Input choice(std::string text) { return {.kind = InputKind::Choice, .text = std::move(text)}; }
    static Input signal(std::string name) { return {.kind = InputKind::Signal, .text = std::move(name)}; }
    /// Assignments, one a line, that are made together, with no condition tried between them.
    static Input write(std::string assignments) {
        return {.kind = InputKind::Write, .text = std::move(assignments)};
    }

    /// False for what a hand does in passing: moving, scrolling or letting go.
    bool isDeliberate() const {
        return kind != InputKind::Mouse && kind != InputKind::Release && kind != InputKind::Axis &&
               kind != InputKind::Wheel;
    }

    /// Whether it is of a kind that a transition can wait for.
    bool canTrigger() const {
        return kind == InputKind::Press || kind == InputKind::Command || kind == InputKind::Choice ||
               kind == InputKind::Signal;
    }

    bool operator==(const Input&) const = default;
};

}  // namespace loopgraph
