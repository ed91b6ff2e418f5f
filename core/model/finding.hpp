#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/model/place.hpp"
#include "core/model/vocabulary.hpp"

namespace loopgraph {

/// docs/check.md explains each. The words for them are stable.
enum class Code : std::uint8_t {
    // Problems in the file.
    BadId,
    DuplicateId,
    UnknownLoop,
    UnknownGroup,
    GroupCycle,
    UnknownAction,
    UnknownKey,
    BadTransition,
    BadVariable,
    BadExpression,
    UnknownVariable,
    TypeMismatch,
    MissingFile,
    BadValue,
    BadPlaceholder,
    UnknownField,
    // Findings about the game's `rules`.
    BrokenRule,
    ClampedRule,
    // Findings about every possible play, and about scripts: the codes that `allow` takes.
    StackOverflow,
    MissingVariable,
    DivisionByZero,
    DeadEnd,
    SoftLock,
    UnreachableLoop,
    DeadTransition,
    UnwinnableStart,
    LockedOut,
    Stranded,
    BadScript,
    UnknownSignal,
    UnraisedSignal,
};

template <>
inline constexpr auto wordsFor<Code> = std::to_array<std::string_view>(
    {"bad-id",           "duplicate-id",  "unknown-loop",   "unknown-group",    "group-cycle",
     "unknown-action",   "unknown-key",   "bad-transition", "bad-variable",     "bad-expression",
     "unknown-variable", "type-mismatch", "missing-file",   "bad-value",        "bad-placeholder",
     "unknown-field",    "broken-rule",   "clamped-rule",   "stack-overflow",   "missing-variable",
     "division-by-zero", "dead-end",      "soft-lock",      "unreachable-loop", "dead-transition",
     "unwinnable-start", "locked-out",    "stranded",       "bad-script",       "unknown-signal",
     "unraised-signal"});

inline constexpr auto allowableCodes =
    std::span(wordsFor<Code>).subspan(static_cast<std::size_t>(Code::StackOverflow));

constexpr bool isError(Code code) {
    if (code == Code::BadPlaceholder || code == Code::UnknownField || code == Code::ClampedRule) return false;
    return code < Code::SoftLock || code == Code::BadScript;
}

struct GameFinding {
    Code code;
    Place place;
    std::string message;    ///< Whole sentences, which leave the place to `place`.
    std::string rule = {};  ///< The id of the rule that it is about, if any.
    bool operator==(const GameFinding&) const = default;
};

inline bool anyError(std::span<const GameFinding> findings) {
    for (const GameFinding& finding : findings) {
        if (isError(finding.code)) return true;
    }
    return false;
}

}  // namespace loopgraph
