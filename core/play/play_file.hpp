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

struct Step {
    std::int64_t count = 1;
    std::optional<Microseconds> dt;
};
struct StepUntil {
    LoopId loop;
};
struct Set {
    std::string assignment;
};
struct Quit {};
struct Expect {
    std::string condition;
};
struct ExpectStack {
    std::vector<std::string> ids;
};

struct Instruction {
    int line;
    std::variant<Input, Step, StepUntil, Set, Quit, Expect, ExpectStack> action;
};

}  // namespace play

struct Play {
    std::string name;  ///< How messages call the file.
    std::optional<std::uint64_t> seed;
    SavedValues saved;
    StoredValues stored;
    std::vector<play::Instruction> instructions;
};

/// Reads the whole file, and holds its keys, loops and expressions against the game. Throws FileError.
Play readPlay(const Source& source, const Program& program);

/// The line, or lines, that queue that input, with a line break after each.
std::string playLines(const Input& input);

/// The line that puts that value in the store before the run begins, with its line break.
std::string storedLine(std::string_view key, std::string_view value);

}  // namespace loopgraph
