#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/format/source.hpp"
#include "core/runtime/trace_event.hpp"
#include "core/world/store.hpp"

// Play files: what a player does, line by line, and what is expected of the game. See docs/play-files.md.

namespace loopgraph {

namespace play {

constexpr std::int64_t mostStepsInALine = 100'000'000;
constexpr std::int64_t mostStepsUntil = 100'000;
/// As Input::line, for input that comes from no file but must not be read as menu keys again.
constexpr int alreadyTranslated = -1;

struct Steps {
    std::int64_t count = 1;
    std::optional<Microseconds> dt;
};
struct StepUntil {
    std::string loop;
};
struct Set {
    std::string assignment;
};
struct Quit {};
struct Relaunch {};
struct Raise {
    std::string signal;
};
struct Put {
    std::string variable;
    Value value;
};
struct Restore {
    std::string state;  ///< From writeState().
};
struct ForceLuck {
    bool outcome;
};
struct Expect {
    std::string condition;
};
struct ExpectStack {
    std::vector<std::string> ids;
};

using Operation = std::variant<Input, Steps, StepUntil, Set, Quit, Relaunch, Raise, Put, Restore, ForceLuck,
                               Expect, ExpectStack>;

struct Instruction {
    int line;
    Operation action;
};

}  // namespace play

/// Copies share their long lists, so each thread of the debugger can have its own.
struct Play {
    std::string name;  ///< How messages call the file.
    std::optional<std::uint64_t> seed;
    bool runsBodies = true;
    bool isRecording = false;         ///< Then `effects` lists all that came of the input.
    std::string graph = {};           ///< The graphChecksum() of the game that was recorded.
    std::vector<std::string> bodies;  ///< The C++ bodies that the recording program had.
    SavedValues saved;                ///< The checkpoint is among them, as in a save.
    StoredValues stored;
    std::string startStack = {};  ///< As in RunOptions.
    SharedList<play::Instruction> instructions;
    SharedList<StepEffect> effects;  ///< In their order.
};

/// Reads the whole file, and checks its keys, loops and expressions against the game. Throws FileError.
Play readPlay(const Source& source, const Program& program);

/// Nothing if the text is not one JSON value of a variable's type.
std::optional<Value> valueFromJson(std::string_view json);

/// Covers what decides the flow of a game, and neither its layout, its look nor its scripts.
std::string graphChecksum(const Program& program);

/// Whether a line can hold that as the name of a choice or a signal. No transition can name any other.
bool fitsALine(std::string_view name);

/// How many steps its `step` lines take.
std::int64_t stepCount(const Play& play);

/// The same play, ending after that step and the lines after it that act at once, such as `set`.
Play truncated(Play play, std::int64_t steps);

// Each of these gives whole lines of a play file.

/// All but its effects, which a Recorder writes between the steps.
std::string playLines(const Play& play);
std::string playLines(const play::Operation& operation);
std::string storedLine(std::string_view key, std::string_view value);

}  // namespace loopgraph
