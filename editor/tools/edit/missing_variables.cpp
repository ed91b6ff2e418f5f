#include "editor/tools/edit/missing_variables.hpp"

#include <algorithm>
#include <map>

#include "core/model/expression.hpp"
#include "core/model/placeholders.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/dialogue.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

using MaybeType = std::optional<ValueType>;

struct TypeInference {
    MaybeType ofName(std::string_view name, MaybeType wanted) {
        if (const MaybeType type = declared.typeOf(name)) return type;
        MaybeType& type = missing[name];
        return type = type ? type : wanted;
    }

    /// Gives the term's type where it is known. `wanted` is what the term's place calls for.
    MaybeType ofTerm(const Expression& terms, const ExpressionTerm& term, MaybeType wanted) {
        const auto operands = [&](MaybeType type) {
            const MaybeType left = ofTerm(terms, terms[term.left], type);
            const MaybeType right = ofTerm(terms, terms[term.right], type ? type : left);
            if (!left && terms[term.left].op == Op::Name) ofName(terms[term.left].source, right);
        };
        switch (term.op) {
            case Op::Number: return ValueType::Number;
            case Op::At:
            case Op::Boolean: return ValueType::Boolean;
            case Op::Text: return ValueType::Text;
            case Op::Name: return ofName(term.source, wanted);
            case Op::Negate: ofTerm(terms, terms[term.left], ValueType::Number); return ValueType::Number;
            case Op::Not: ofTerm(terms, terms[term.left], ValueType::Boolean); return ValueType::Boolean;
            case Op::And:
            case Op::Or: operands(ValueType::Boolean); return ValueType::Boolean;
            case Op::Equal:
            case Op::NotEqual: operands(std::nullopt); return ValueType::Boolean;
            default: operands(ValueType::Number);
        }
        return term.op >= Op::Less ? ValueType::Boolean : ValueType::Number;
    }

    void read(std::string_view source, bool isCondition) try {
        const Assignment parsed =
            isCondition ? Assignment{.value = parseExpression(source)} : parseAssignment(source);
        const MaybeType wanted = isCondition ? ValueType::Boolean : ofName(parsed.target, std::nullopt);
        const MaybeType given = ofTerm(parsed.value, parsed.value.back(), wanted);
        if (!isCondition) ofName(parsed.target, given);
    } catch (const ExpressionError&) {
        // A text that does not parse says nothing about types, and has its own error.
    }

    void readPlaceholders(std::string_view text) {
        for (const Placeholder& each : parsePlaceholders(text))
            ofName(each.name, each.isConditional ? MaybeType(ValueType::Boolean) : std::nullopt);
    }

    const VariableIndex& declared;
    std::map<std::string_view, MaybeType> missing;
};

/// A loop's dialogue is read as if a transition had it.
Transition transitionOrLinesAt(const Game& game, const Place& place) {
    return place.transition ? transitionAt(game, place) : Transition{.lines = linesAt(game, place)};
}

}  // namespace

std::vector<Variable> missingVariables(const VariableIndex& declared, const Transition& transition) {
    TypeInference inference{declared};
    // Twice, as a later use may settle an earlier one.
    for (int pass = 0; pass < 2; ++pass) {
        if (transition.guard) inference.read(*transition.guard, true);
        for (const std::string& source : transition.set) inference.read(source, false);
        for (const std::string& source : transition.with) inference.read(source, false);
        for (const DialogueLine& line : transition.lines) {
            if (line.guard) inference.read(*line.guard, true);
            inference.readPlaceholders(line.who);
            inference.readPlaceholders(line.text);
        }
    }
    std::vector<Variable> variables;
    for (const auto& [name, type] : inference.missing)
        variables.push_back({std::string(name), defaultValue(type.value_or(ValueType::Number))});
    return variables;
}

std::vector<Variable> missingVariablesAt(const VariableIndex& declared, const Game& game,
                                         const Place& place) {
    return missingVariables(declared, transitionOrLinesAt(game, place));
}

bool usesMissingVariables(const Game& game, const Selection& selection) {
    return std::ranges::any_of(selection, [&](const Place& place) {
        return takesLines(place) && !missingVariablesAt(VariableIndex(game), game, place).empty();
    });
}

void declareMissingVariables(Game& game, const Selection& selection) {
    for (const Place& place : selection) {
        if (!takesLines(place)) continue;
        const Transition transition = transitionOrLinesAt(game, place);
        for (const Variable& variable : missingVariables(VariableIndex(game), transition)) {
            const bool isFirstValue = std::ranges::any_of(transition.with, [&](const std::string& source) {
                const std::vector<std::string_view> names = namesIn(source);
                return !names.empty() && names.front() == variable.name;
            });
            for (const Place& scope : isFirstValue ? loopsStartedBy(game, place) : Selection{Place{}})
                updateVariables(game, scope, [&](std::vector<Variable>& list) { list.push_back(variable); });
        }
    }
}

}  // namespace loopgraph
