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
    UnknownField,
    // Findings about every possible play: the codes that `allow` takes.
    StackOverflow,
    MissingVariable,
    DivisionByZero,
    DeadEnd,
    SoftLock,
    UnreachableLoop,
    DeadTransition,
};

template <>
inline constexpr auto wordsFor<Code> = std::to_array<std::string_view>(
    {"bad-id",           "duplicate-id",     "unknown-loop",   "unknown-group", "group-cycle",
     "unknown-action",   "unknown-key",      "bad-transition", "bad-variable",  "bad-expression",
     "unknown-variable", "type-mismatch",    "missing-file",   "unknown-field", "stack-overflow",
     "missing-variable", "division-by-zero", "dead-end",       "soft-lock",     "unreachable-loop",
     "dead-transition"});

inline constexpr auto allowableCodes =
    std::span(wordsFor<Code>).subspan(static_cast<std::size_t>(Code::StackOverflow));

constexpr bool isError(Code code) {
    return code != Code::UnknownField && code < Code::SoftLock;
}

struct GameFinding {
    Code code;
    Place place;
    std::string message;  ///< Whole sentences, which leave the place to `place`.
    bool operator==(const GameFinding&) const = default;
};

inline bool anyError(std::span<const GameFinding> findings) {
    for (const GameFinding& finding : findings) {
        if (isError(finding.code)) return true;
    }
    return false;
}

}  // namespace loopgraph
