#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/model/shared_list.hpp"
#include "core/model/value.hpp"

// A game as its file states it: a plain value, which may be a draft with errors.
// docs/format.md explains each field, and core/format/game_fields.hpp names it in the file.
// An empty text stands for a field that is left out. Inherited fields are optional instead: one that is left
// out is inherited, and an empty text switches the inherited value off. See look.hpp.

namespace loopgraph {

/// A file past one of these limits is unreadable, so no edit may go past them either.
namespace limits {
constexpr std::size_t fileBytes = std::size_t{64} << 20U;
constexpr std::size_t jsonDepth = 64;
constexpr std::size_t loops = 100'000;
constexpr std::size_t groupDepth = 16;
constexpr std::size_t expressionLength = 1000;
constexpr int stackDepth = 1024;
constexpr int rate = 1000;
constexpr int screenSide = 16384;
constexpr double coordinate = 1e9;
constexpr std::int64_t lowestNumber = std::numeric_limits<std::int32_t>::min();
constexpr std::int64_t highestNumber = std::numeric_limits<std::int32_t>::max();
}  // namespace limits

enum class LoopKind : std::uint8_t { Title, Stage, GameOver, Ending, Menu, Other };
enum class Verb : std::uint8_t { Replace, Push, Exit, Restart, Unwind, Quit, Stay, Load };
enum class TriggerKind : std::uint8_t { Key, Action, Command, Choice, Signal, Start, Resume, After };
enum class TimingMode : std::uint8_t { Command, Event, Free, Synced, Variable, Fixed };
enum class FrameColour : std::uint8_t { Grey, Red, Orange, Yellow, Green, Teal, Blue, Violet, Pink };
enum class TextPosition : std::uint8_t { Center, Top, Bottom, Left, Right };
enum class DisabledEntries : std::uint8_t { Hide, Dim };
enum class Setting : std::uint8_t { Music, Sound, FullScreen, Controls };
enum class RuleKind : std::uint8_t { Never, Possible, StaysPossible };

constexpr bool takesTarget(Verb verb) {
    return verb == Verb::Replace || verb == Verb::Push || verb == Verb::Unwind;
}
constexpr bool takesWith(Verb verb) {
    return verb == Verb::Replace || verb == Verb::Push || verb == Verb::Restart;
}
constexpr bool takesResult(Verb verb) {
    return verb == Verb::Exit || verb == Verb::Unwind;
}
constexpr bool takesThen(Verb verb) {
    return verb == Verb::Push;
}

/// A field that this release does not know. It survives every edit and save.
struct UnknownField {
    std::string name;
    std::string json;
    std::string nearestKnown;  ///< Its own name, if a later version of the file has this field.
    bool operator==(const UnknownField&) const = default;
};
using UnknownFields = std::vector<UnknownField>;

struct Trigger {
    TriggerKind kind = TriggerKind::Signal;
    std::string text;    ///< Empty for `start` and `after`.
    double seconds = 0;  ///< Only for `after`.
    /// Only extension fields: any other is likely a misplaced part of the transition.
    UnknownFields unknown;
    bool operator==(const Trigger&) const = default;
};

/// An item of `lines`.
struct DialogueLine {
    std::string who;
    std::string text;
    std::string image;
    std::optional<std::string> guard;  ///< The field `if`.
    UnknownFields unknown;
    bool operator==(const DialogueLine&) const = default;
};

struct Transition {
    std::vector<Trigger> on;           ///< None makes it a condition.
    std::optional<std::string> guard;  ///< The field `if`. An empty one is a problem.
    std::vector<std::string> set;
    std::string say;
    Verb verb = Verb::Replace;
    std::string to;
    std::vector<std::string> with;
    std::string result;
    std::string then;
    std::string label;
    double fade = 0;
    std::optional<Point> bend;      ///< The arrow passes this far from the midpoint of its two ends' centres.
    std::optional<double> labelAt;  ///< How far along the arrow its label lies, from 0 to 1.
    std::optional<double> chance = {};  ///< A percentage.
    bool reset = false;
    bool erase = false;
    std::vector<DialogueLine> lines = {};
    std::optional<Box> area = {};
    std::string sound = {};
    UnknownFields unknown;
    bool operator==(const Transition&) const = default;
};

struct Variable {
    std::string name;
    Value initial;
    std::optional<std::int64_t> min;
    std::optional<std::int64_t> max;
    bool scripted = false;
    bool saved = false;
    std::vector<std::string> formerly = {};
    UnknownFields unknown;
    bool operator==(const Variable&) const = default;
};

/// What a loop leaves out comes from the game, and what the game leaves out from the defaults.
struct Timing {
    static constexpr TimingMode defaultMode = TimingMode::Fixed;
    static constexpr int defaultRate = 25;

    std::optional<TimingMode> mode;
    std::optional<int> rate;
    UnknownFields unknown;
    bool operator==(const Timing&) const = default;
};

/// The field `theme`. Its keys are inherited one by one.
struct ThemeFields {
    std::optional<std::string> font = {};
    std::optional<std::string> text = {};  ///< This and the next two are `#rrggbb` or `#rrggbbaa`.
    std::optional<std::string> panel = {};
    std::optional<std::string> accent = {};
    std::optional<double> corners = {};
    std::optional<TextPosition> position = {};
    std::optional<DisabledEntries> disabled = {};
    std::optional<bool> prompts = {};
    UnknownFields unknown = {};
    bool operator==(const ThemeFields&) const = default;
};

/// What loops and groups have in common: both own transitions, and both can lie in a group.
struct Owner {
    std::string id;
    std::string label;
    std::string group;
    /// A loop's centre on the canvas. A group's frame follows its members, so this places only an empty one.
    std::optional<Point> position;
    std::vector<Transition> transitions;
    std::vector<std::string> allow;
    std::optional<std::string> image = {};
    std::optional<std::string> music = {};
    std::optional<std::string> status = {};
    ThemeFields theme = {};
    bool checkpoint = false;
    UnknownFields unknown;

    const std::string& shownName() const { return label.empty() ? id : label; }
    bool operator==(const Owner&) const = default;
};

struct Loop : Owner {
    std::string text;
    LoopKind kind = LoopKind::Stage;
    bool home = false;
    bool overlay = false;
    Timing timing;
    std::string script;
    std::string body;
    std::string params;  ///< A JSON object, as text.
    std::vector<Variable> variables;
    bool asStubs = false;  ///< Arrows to it are drawn as short stubs that name it.
    std::vector<DialogueLine> lines = {};
    std::vector<Setting> settings = {};
    std::vector<std::string> formerly = {};
    bool operator==(const Loop&) const = default;
};

struct Group : Owner {
    bool collapsed = false;
    FrameColour frameColour = FrameColour::Grey;
    bool operator==(const Group&) const = default;
};

/// A remark on the canvas.
struct Note {
    std::string text;
    Point position;  ///< Its centre.
    UnknownFields unknown;
    bool operator==(const Note&) const = default;
};

struct Action {
    std::string name;
    std::vector<std::string> keys;
    bool operator==(const Action&) const = default;
};

struct Screen {
    int width = 640;
    int height = 360;
    bool pixelArt = false;
    UnknownFields unknown;
    bool operator==(const Screen&) const = default;
};

/// An item of `rules`: a claim about every play. Unless it is a draft, it has exactly one of the expressions.
struct GameRule {
    std::string id;
    std::string label = {};
    std::optional<std::string> never = {};
    std::optional<std::string> possible = {};
    std::optional<std::string> staysPossible = {};
    UnknownFields unknown = {};

    RuleKind kind() const {
        return staysPossible ? RuleKind::StaysPossible : possible ? RuleKind::Possible : RuleKind::Never;
    }
    std::string expression() const { return staysPossible.value_or(possible.value_or(never.value_or(""))); }
    bool operator==(const GameRule&) const = default;
};

struct Game {
    static constexpr int newestVersion = 2;
    static constexpr int defaultMaxDepth = 16;

    std::string title;
    std::string id;
    std::string start;
    int maxDepth = defaultMaxDepth;
    Screen screen;
    Timing timing;
    std::vector<Action> actions;  ///< Sorted by name, as the fields of an object have no order.
    std::vector<Variable> variables;
    SharedList<Group> groups;
    SharedList<Loop> loops;
    SharedList<Note> notes;
    std::optional<std::string> image = {};
    std::optional<std::string> music = {};
    std::optional<std::string> status = {};
    ThemeFields theme = {};
    std::vector<GameRule> rules = {};
    bool storyboard = false;      ///< On the canvas, each loop's box shows its image or its first line.
    int version = newestVersion;  ///< Of the file. See core/format/upgrade.hpp.
    UnknownFields unknown;
    bool operator==(const Game&) const = default;
};

}  // namespace loopgraph
