#include "core/model/type_check.hpp"

#include <algorithm>

#include "core/model/text.hpp"

namespace loopgraph {
namespace {

ValueType typeOfName(std::string_view name, const VariableIndex& variables) {
    if (const auto type = variables.typeOf(name)) return *type;
    // Each unknown name is compared with every known one, which a huge game cannot afford.
    constexpr std::size_t mostNamesToSuggestFrom = 500;
    const TextIndex& known = variables.names();
    const std::string_view meant = known.size() > mostNamesToSuggestFrom ? "" : nearest(name, known.texts());
    throw ExpressionError(Code::UnknownVariable, name,
                          concat("No variable is named ", cited(name), ".", didYouMean(meant)));
}

ValueType typeOfAt(std::string_view id, const Game* game) {
    if (!game) {
        throw ExpressionError(Code::BadExpression, id,
                              "`at` works only in rules, in `reach` and in the debugger.");
    }
    std::vector<std::string_view> ids;
    forEachOwner(*game, [&](const Place&, const Owner& owner) { ids.push_back(owner.id); });
    if (std::ranges::find(ids, id) != ids.end()) return ValueType::Boolean;
    throw ExpressionError(
        Code::UnknownLoop, id,
        concat("No loop or group has the id ", cited(id), ".", didYouMean(nearest(id, ids))));
}

ValueType typeOfTerm(const Expression& expression, const ExpressionTerm& term, const VariableIndex& variables,
                     const Game* game) {
    const auto operand = [&](std::uint32_t index) {
        return typeOfTerm(expression, expression[index], variables, game);
    };
    const auto mismatch = [&](const auto&... words) {
        return ExpressionError(Code::TypeMismatch, term.source, concat(cited(term.source), words...));
    };
    const auto takes = [&](ValueType wanted, std::initializer_list<std::uint32_t> operands) {
        for (const std::uint32_t index : operands) {
            const ValueType type = operand(index);
            if (type != wanted)
                throw mismatch(" takes ", describe(wanted), ", but gets ", describe(type), ".");
        }
        return wanted;
    };
    switch (term.op) {
        case Op::Number: return ValueType::Number;
        case Op::Boolean: return ValueType::Boolean;
        case Op::Text: return ValueType::Text;
        case Op::Name: return typeOfName(term.source, variables);
        case Op::At: return typeOfAt(term.source, game);
        case Op::Negate: return takes(ValueType::Number, {term.left});
        case Op::Not: return takes(ValueType::Boolean, {term.left});
        case Op::Multiply:
        case Op::Divide:
        case Op::Remainder:
        case Op::Add:
        case Op::Subtract: return takes(ValueType::Number, {term.left, term.right});
        case Op::And:
        case Op::Or: return takes(ValueType::Boolean, {term.left, term.right});
        case Op::Less:
        case Op::LessOrEqual:
        case Op::Greater:
        case Op::GreaterOrEqual: takes(ValueType::Number, {term.left, term.right}); break;
        case Op::Equal:
        case Op::NotEqual: {
            const ValueType left = operand(term.left);
            const ValueType right = operand(term.right);
            if (left != right)
                throw mismatch(" cannot compare ", describe(left), " with ", describe(right), ".");
        }
    }
    return ValueType::Boolean;
}

Expression checkBoolean(std::string_view source, const VariableIndex& variables, const Game* game) {
    Expression expression = parseExpression(source);
    if (const ValueType type = typeOf(expression, variables, game); type != ValueType::Boolean) {
        throw ExpressionError(Code::TypeMismatch, source,
                              concat("This must be true or false, but is ", describe(type), ": compare it."));
    }
    return expression;
}

}  // namespace

ValueType typeOf(const Expression& expression, const VariableIndex& variables, const Game* game) {
    return typeOfTerm(expression, expression.back(), variables, game);
}

Expression checkCondition(std::string_view source, const VariableIndex& variables) {
    return checkBoolean(source, variables, nullptr);
}

Expression checkQuery(std::string_view source, const VariableIndex& variables, const Game& game) {
    return checkBoolean(source, variables, &game);
}

Assignment checkAssignment(std::string_view source, const VariableIndex& variables) {
    Assignment assignment = parseAssignment(source);
    const ValueType held = typeOfName(assignment.target, variables);
    if (const ValueType given = typeOf(assignment.value, variables); given != held) {
        throw ExpressionError(
            Code::TypeMismatch, source,
            concat(cited(assignment.target), " holds ", describe(held), ", but gets ", describe(given), "."));
    }
    return assignment;
}

Assignment checkFirstValue(std::string_view source, const VariableIndex& variables) {
    if (const std::string_view sign = parseAssignment(source).sign; sign != "=") {
        throw ExpressionError(Code::BadExpression, sign, "`with` gives first values, so only `=` will do.");
    }
    return checkAssignment(source, variables);
}

}  // namespace loopgraph
