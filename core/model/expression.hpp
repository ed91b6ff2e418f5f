#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/finding.hpp"

// The syntax of expressions and assignments. What is parsed points into its source, which must outlive it.

namespace loopgraph {

enum class Op : std::uint8_t {
    Number,
    Boolean,
    Text,
    Name,
    At,  ///< `at(ID)`. Its source is the id.
    Negate,
    Not,
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
};

struct ExpressionTerm {
    Op op;
    std::string_view source;  ///< The number, name or operator as written; a text without its quotes.
    std::int64_t number = 0;  ///< Of a Number or a Boolean.
    std::uint32_t left = 0;   ///< The operands, as indices of earlier terms.
    std::uint32_t right = 0;
};

/// A tree laid out flat, operands first: the last term is the root.
using Expression = std::vector<ExpressionTerm>;

struct Assignment {
    std::string_view target;
    std::string_view sign;  ///< `=`, `+=` or `-=`.
    Expression value;       ///< For `x += e`, that of `x + (e)`.
};

struct ExpressionError : std::runtime_error {
    ExpressionError(Code errorCode, std::string_view faultyPart, const std::string& message)
        : std::runtime_error(message), code(errorCode), part(faultyPart) {}

    Code code;
    std::string_view part;  ///< The faulty part of the source; empty, at its end, where something is missing.
};

/// These throw ExpressionError.
Expression parseExpression(std::string_view source);
Assignment parseAssignment(std::string_view source);

/// The variable names in an expression or an assignment, even in one that does not parse.
std::vector<std::string_view> namesIn(std::string_view source);

/// The ids that stand in `at(ID)`, likewise.
std::vector<std::string_view> idsIn(std::string_view source);

}  // namespace loopgraph
