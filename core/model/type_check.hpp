#pragma once

#include "core/model/expression.hpp"
#include "core/model/game_index.hpp"

// Checks the types in expressions against a game's variables. Each function throws ExpressionError at the
// first fault.

namespace loopgraph {

ValueType typeOf(const Expression& expression, const VariableIndex& variables);

/// An `if`, or an expectation: it must be true or false.
Expression checkCondition(std::string_view source, const VariableIndex& variables);

/// An entry of `set`.
Assignment checkAssignment(std::string_view source, const VariableIndex& variables);

/// An entry of `with`, which allows only `=`.
Assignment checkFirstValue(std::string_view source, const VariableIndex& variables);

}  // namespace loopgraph
