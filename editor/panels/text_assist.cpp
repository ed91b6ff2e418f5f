#include "editor/panels/text_assist.hpp"

#include <algorithm>

#include "core/model/describe.hpp"
#include "core/model/placeholders.hpp"
#include "core/model/text.hpp"
#include "core/model/type_check.hpp"
#include "editor/document/document.hpp"
#include "editor/document/open_scripts.hpp"
#include "editor/document/qt_text.hpp"
#include "editor/tools/edit/declarations.hpp"
#include "editor/tools/edit/missing_variables.hpp"
#include "editor/tools/edit/naming.hpp"
#include "editor/tools/edit/relations.hpp"

namespace loopgraph {
namespace {

using MaybeProblem = std::optional<FieldProblem>;
using WordList = std::vector<std::string>;

/// `part` points into `text`, unless it is a part that is missing.
FieldProblem problemAt(std::string_view text, std::string_view part, std::string reason,
                       Tone tone = Tone::Error) {
    return {std::move(reason), tone, part.empty() ? 0 : static_cast<std::size_t>(part.data() - text.data()),
            part.size()};
}

FieldProblem problemOf(std::string_view text, const ExpressionError& error) {
    // The `+` of `+=` is a part that the parser generates, so it is not in the text.
    const bool liesInText = std::greater_equal()(error.part.data(), text.data()) &&
                            std::less()(error.part.data(), text.data() + text.size());
    return problemAt(text, liesInText ? error.part : "", error.what());
}

template <class Range>
std::string suggestion(std::string_view word, const Range& known) {
    constexpr std::size_t mostToCompare = 500;
    if (known.size() > mostToCompare) return "";
    return didYouMean(nearest(word, std::vector<std::string_view>(known.begin(), known.end())));
}

WordList listOf(const Texts& texts) {
    return {texts.begin(), texts.end()};
}

WordList variableNames(const Game& game) {
    const VariableIndex variables(game);
    const std::vector<std::string_view> names = variables.names().texts();
    return listOf({names.begin(), names.end()});
}

WordList expressionWords(const Game& game) {
    WordList names = variableNames(game);
    names.insert(names.end(), {"true", "false", "and", "or", "not"});
    return names;
}

WordList loopNames(const Game& game) {
    WordList names;
    std::set<std::string_view> seen;
    for (const Loop& loop : game.loops)
        names.push_back(seen.insert(loop.shownName()).second ? loop.shownName() : loop.id);
    return names;
}

using SourceCheck = std::function<void(std::string_view source, const VariableIndex&)>;

TextAssist expressionAssist(Document& document, const PlaceGetter& transition, bool byLine,
                            const SourceCheck& checkSource) {
    const auto check = [=, &document](std::string_view text) -> MaybeProblem {
        if (text.empty()) return std::nullopt;
        const VariableIndex variables(document.game());
        try {
            if (!byLine) checkSource(text, variables);
            for (std::string_view rest = text; byLine && !rest.empty();) {
                if (const std::string_view line = takeLine(rest); !trimmed(line).empty())
                    checkSource(line, variables);
            }
        } catch (const ExpressionError& error) {
            FieldProblem problem = problemOf(text, error);
            for (const Variable& missing :
                 missingVariables(variables, transitionAt(document.game(), transition()))) {
                if (missing.name != error.part) continue;
                problem.fixText = toQt(concat("Create it, as ", describe(typeOf(missing.initial))));
                problem.fix = [=, &document] {
                    document.edit("Create Variable",
                                  [&](Game& game) { declareMissingVariables(game, {transition()}); });
                };
            }
            return problem;
        }
        return std::nullopt;
    };
    return {check, [&document] { return expressionWords(document.game()); },
            TextAssist::CompletionSpan::Name};
}

Texts knownTexts(const Game& game, TriggerKind kind) {
    if (kind == TriggerKind::After) return {};
    if (kind == TriggerKind::Action) {
        Texts names;
        for (const Action& action : game.actions) names.insert(action.name);
        return names;
    }
    Texts texts = kind == TriggerKind::Resume ? resultsGiven(game) : triggerTexts(game, kind);
    if (kind == TriggerKind::Resume || kind == TriggerKind::Command) texts.emplace("*");
    return texts;
}

}  // namespace

TextAssist conditionAssist(Document& document, const PlaceGetter& transition) {
    return expressionAssist(document, transition, false, checkCondition);
}

TextAssist queryAssist(const Document& document) {
    const auto check = [&game = document.game()](std::string_view text) -> MaybeProblem {
        try {
            if (!trimmed(text).empty()) checkQuery(text, VariableIndex(game), game);
        } catch (const ExpressionError& error) {
            return problemOf(text, error);
        }
        return std::nullopt;
    };
    const auto words = [&game = document.game()] {
        WordList names = expressionWords(game);
        forEachOwner(
            game, [&](const Place&, const Owner& owner) { names.push_back(concat("at(", owner.id, ")")); });
        return names;
    };
    return {check, words, TextAssist::CompletionSpan::Name};
}

TextAssist assignmentsAssist(Document& document, const PlaceGetter& transition) {
    return expressionAssist(document, transition, true, checkAssignment);
}

TextAssist firstValuesAssist(Document& document, const PlaceGetter& transition) {
    return expressionAssist(
        document, transition, true,
        [&document, transition](std::string_view source, const VariableIndex& variables) {
            const Game& game = document.game();
            const std::string_view name = checkFirstValue(source, variables).target;
            for (const Place& loop : loopsStartedBy(game, transition())) {
                if (std::ranges::count(variablesOf(game, loop), name, &Variable::name) > 0) continue;
                throw ExpressionError(
                    Code::UnknownVariable, name,
                    concat(nameInMessage(ownerAt(game, loop)), " does not declare ", cited(name), "."));
            }
        });
}

TextAssist placeholderAssist(const Document& document) {
    const auto check = [&document](std::string_view text) -> MaybeProblem {
        const std::vector<std::string_view> names = placeholdersIn(text);
        if (names.empty()) return std::nullopt;
        const VariableIndex variables(document.game());
        for (const std::string_view name : names) {
            if (variables.typeOf(name)) continue;
            return problemAt(text, name,
                             concat("No variable is named ", cited(name), ", so this shows as written.",
                                    suggestion(name, variables.names().texts())),
                             Tone::Warning);
        }
        return std::nullopt;
    };
    return {check, [&document] { return variableNames(document.game()); },
            TextAssist::CompletionSpan::Braces};
}

TextAssist loopAssist(const Document& document) {
    const auto check = [&document](std::string_view id) -> MaybeProblem {
        const Game& game = document.game();
        if (id.empty())
            return game.loops.empty() ? std::nullopt : MaybeProblem(FieldProblem{"Choose a loop."});
        if (findLoopByName(game, id)) return std::nullopt;
        if (GroupTree(game).find(id))
            return problemAt(id, id, concat(cited(id), " is a group, but only a loop can run."));
        return problemAt(id, id,
                         concat("There is no loop ", cited(id), ".", suggestion(id, loopNames(game))));
    };
    return {check, [&document] { return loopNames(document.game()); }};
}

TextAssist scriptAssist(const Document& document) {
    const auto check = [&document](std::string_view path) -> MaybeProblem {
        if (path.empty()) return std::nullopt;
        if (document.path().isEmpty())
            return FieldProblem{"Save the game first: its scripts lie beside its file."};
        const Files::Presence presence = document.files()->look(path);
        if (presence == Files::Presence::Found) return std::nullopt;
        return problemAt(path, path,
                         presence == Files::Presence::Missing ? "There is no such file beside the game."
                                                              : "This lies outside the game's folder.");
    };
    const auto words = [&document] {
        Texts scripts;
        for (const QString& path : document.scripts().luaFiles()) scripts.insert(path.toStdString());
        return listOf(scripts);
    };
    return {check, words};
}

TextAssist resultAssist(const Document& document, const PlaceGetter& transition) {
    const auto check = [&document, transition](std::string_view result) -> MaybeProblem {
        if (result.empty()) return std::nullopt;
        const Texts heard = resultsHeard(document.game(), transition());
        if (heard.contains(result) || heard.contains("*")) return std::nullopt;
        return problemAt(
            result, result,
            concat("Nothing listens for ", cited(result),
                   ": the loop that resumes has no such `resume` trigger.", suggestion(result, heard)),
            Tone::Warning);
    };
    const auto words = [&document, transition] {
        Texts heard = resultsHeard(document.game(), transition());
        heard.erase("*");
        return listOf(heard);
    };
    return {check, words};
}

TextAssist triggerAssist(const Document& document, const std::function<TriggerKind()>& kind) {
    const auto check = [&document, kind](std::string_view text) -> MaybeProblem {
        const bool isAction = kind() == TriggerKind::Action;
        if (!isAction && (kind() != TriggerKind::Resume || text.empty() || text == "*")) return std::nullopt;
        const Texts known = knownTexts(document.game(), kind());
        if (known.contains(text)) return std::nullopt;
        return problemAt(text, text,
                         concat(isAction ? "The game has no action " : "No transition gives the result ",
                                cited(text), ".", suggestion(text, known)),
                         isAction ? Tone::Error : Tone::Warning);
    };
    return {check, [&document, kind] { return listOf(knownTexts(document.game(), kind())); }};
}

}  // namespace loopgraph
