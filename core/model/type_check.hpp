#pragma once

#include "core/model/expression.hpp"
#include "core/model/game_index.hpp"

// Checks the types in expressions against a game's variables. Each function throws ExpressionError at the
// first fault.

namespace loopgraph {

/// `at(ID)` is allowed only if a game is given, whose loops and groups it may name.
ValueType typeOf(const Expression& expression, const VariableIndex& variables, const Game* game = nullptr);

/// An `if`, or an expectation: it must be true or false.
Expression checkCondition(std::string_view source, const VariableIndex& variables);

/// Likewise for a rule, `reach` or the debugger, where it may use `at(ID)`.
Expression checkQuery(std::string_view source, const VariableIndex& variables, const Game& game);

/// An entry of `set`.
Assignment checkAssignment(std::string_view source, const VariableIndex& variables);

/// An entry of `with`, which allows only `=`.
Assignment checkFirstValue(std::string_view source, const VariableIndex& variables);

}  // namespace loopgraph
