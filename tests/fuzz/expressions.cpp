#include <algorithm>

#include "core/model/text.hpp"
#include "core/model/type_check.hpp"
#include "core/runtime/run.hpp"
#include "tests/fuzz/targets.hpp"

namespace loopgraph::fuzz {
namespace {

__extension__ using Wide = __int128;

/// With parentheses round every operation, so that its meaning hangs on no precedence.
std::string printed(const Expression& expression, const ExpressionTerm& term) {
    const auto operand = [&](std::uint32_t index) { return printed(expression, expression[index]); };
    if (term.op == Op::Text) {
        const std::string_view quote = term.source.find('"') == std::string_view::npos ? "\"" : "'";
        return concat(quote, term.source, quote);
    }
    if (term.op == Op::At) return concat("at(", term.source, ")");
    if (term.op < Op::Negate) return std::string(term.source);
    if (term.op < Op::Multiply) return concat("(", term.source, " ", operand(term.left), ")");
    return concat("(", operand(term.left), " ", term.source, " ", operand(term.right), ")");
}

Wide floorOfQuotient(Wide a, Wide b) {
    if (b == 0) throw EvaluationError("A division by zero.");
    return (a - (a % b + b) % b) / b;
}

Wide exactly(Op op, Wide a, Wide b) {
    switch (op) {
        case Op::Multiply: return a * b;
        case Op::Divide: return floorOfQuotient(a, b);
        case Op::Remainder: return a - floorOfQuotient(a, b) * b;
        case Op::Add: return a + b;
        default: return a - b;
    }
}

Value saturated(Op op, const Value& a, const Value& b) {
    const Wide result = exactly(op, std::get<std::int64_t>(a), std::get<std::int64_t>(b));
    return static_cast<std::int64_t>(std::clamp<Wide>(result, INT64_MIN, INT64_MAX));
}

/// The rules of docs/format.md, by other means than the machine's.
Value expected(const Expression& expression, const ExpressionTerm& term, const Variables& variables) {
    const auto left = [&] { return expected(expression, expression[term.left], variables); };
    const auto right = [&] { return expected(expression, expression[term.right], variables); };
    switch (term.op) {
        case Op::Number: return term.number;
        case Op::Boolean: return term.source == "true";
        case Op::Text: return std::string(term.source);
        case Op::Name:
            if (const auto value = variables.get(term.source)) return *value;
            throw EvaluationError("A variable is out of reach.");
        case Op::At: return term.source == smallGame()->game.start;
        case Op::Negate: return saturated(Op::Subtract, 0, left());
        case Op::Not: return !std::get<bool>(left());
        case Op::And: return std::get<bool>(left()) ? right() : false;
        case Op::Or: return std::get<bool>(left()) ? true : right();
        case Op::Less: return left() < right();
        case Op::LessOrEqual: return left() <= right();
        case Op::Greater: return left() > right();
        case Op::GreaterOrEqual: return left() >= right();
        case Op::Equal: return left() == right();
        case Op::NotEqual: return left() != right();
        default: return saturated(term.op, left(), right());
    }
}

template <class Evaluate>
std::string outcomeOf(Evaluate evaluate) {
    try {
        return toJson(evaluate());
    } catch (const EvaluationError&) {
        return "an error";
    }
}

template <class Work>
bool isAccepted(std::string_view source, Work work) {
    try {
        work();
        return true;
    } catch (const ExpressionError& error) {
        requireOneLine(error.what());
        require(error.part.begin() >= source.begin() && error.part.end() <= source.end(),
                "an error points into its expression", error.what());
        return false;
    }
}

}  // namespace

bool tryExpression(std::string_view bytes) {
    if (firstInvalidByte(bytes)) return false;  // Each reader has refused that before.
    const VariableIndex& names = smallGame()->variables;
    Run run(smallGame());
    if (isAccepted(bytes, [&] { checkAssignment(bytes, names); })) {
        outcomeOf([&] { return run.assign(bytes), true; });
        const auto lives = std::get<std::int64_t>(run.variables().get("lives").value());
        require(lives >= 0 && lives <= 9, "an assignment keeps a variable in its range");
        return true;
    }

    Expression expression;
    if (!isAccepted(bytes, [&] { expression = parseExpression(bytes); })) return false;
    const std::string text = printed(expression, expression.back());
    if (characterCount(text) <= limits::expressionLength) {
        const Expression again = parseExpression(text);
        require(printed(again, again.back()) == text, "a printed expression parses to the same tree", text);
    }
    if (!isAccepted(bytes, [&] { typeOf(expression, names, &smallGame()->game); })) return false;
    const std::string ours = outcomeOf([&] { return run.variables().evaluate(bytes); });
    const std::string plain =
        outcomeOf([&] { return expected(expression, expression.back(), run.variables()); });
    require(ours == plain, "an expression has the value that the rules give", concat(ours, ", not ", plain));
    return true;
}

}  // namespace loopgraph::fuzz
