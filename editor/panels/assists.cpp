#include "editor/panels/assists.hpp"

#include <algorithm>

#include <QDirIterator>

#include "core/model/text.hpp"
#include "core/model/typing.hpp"
#include "editor/document/document.hpp"
#include "editor/tools/edit/declared.hpp"

namespace loopgraph {
namespace {

using Verdict = std::optional<Mistake>;
using WordList = std::vector<std::string>;

/// `part` points into `text`, unless it is a part that is missing.
Mistake mistakeAt(std::string_view text, std::string_view part, std::string reason, Tone tone = Tone::Error) {
    return {std::move(reason), tone, part.empty() ? 0 : static_cast<std::size_t>(part.data() - text.data()),
            part.size()};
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

WordList loopIds(const Game& game) {
    WordList ids;
    for (const Loop& loop : game.loops) ids.push_back(loop.id);
    return ids;
}

using SourceCheck = std::function<void(std::string_view source, const VariableIndex&)>;

Assist expressionAssist(const Document& document, bool byLine, const SourceCheck& checkSource) {
    const auto check = [&document, byLine, checkSource](std::string_view text) -> Verdict {
        if (text.empty()) return std::nullopt;
        const VariableIndex variables(document.game());
        try {
            if (!byLine) checkSource(text, variables);
            for (std::string_view rest = text; byLine && !rest.empty();) {
                if (const std::string_view line = takeLine(rest); !trimmed(line).empty())
                    checkSource(line, variables);
            }
        } catch (const ExpressionError& error) {
            // The `+` of `+=` is a part that the parser made up, and lies elsewhere.
            const bool liesInText = std::greater_equal()(error.part.data(), text.data()) &&
                                    std::less()(error.part.data(), text.data() + text.size());
            return mistakeAt(text, liesInText ? error.part : "", error.what());
        }
        return std::nullopt;
    };
    const auto words = [&document] {
        WordList names = variableNames(document.game());
        names.insert(names.end(), {"true", "false", "and", "or", "not"});
        return names;
    };
    return {check, words, Assist::Span::Name};
}

/// The loops that the transition can start.
Selection startedBy(const Game& game, const Place& place) {
    const Transition& transition = transitionAt(game, place);
    if (transition.verb == Verb::Restart) return withContents(game, {place.owner()});
    const auto target = LoopIndex(game).find(transition.to);
    return target ? Selection{Place::loop(*target)} : Selection{};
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

Assist conditionAssist(const Document& document) {
    return expressionAssist(document, false, checkCondition);
}

Assist assignmentsAssist(const Document& document) {
    return expressionAssist(document, true, checkAssignment);
}

Assist firstValuesAssist(const Document& document, const WhichPlace& transition) {
    return expressionAssist(
        document, true, [&document, transition](std::string_view source, const VariableIndex& variables) {
            const Game& game = document.game();
            const std::string_view name = checkFirstValue(source, variables).target;
            for (const Place& loop : startedBy(game, transition())) {
                if (!loop.isLoop() || std::ranges::count(variablesOf(game, loop), name, &Variable::name) > 0)
                    continue;
                throw ExpressionError(
                    Code::UnknownVariable, name,
                    concat(cited(ownerAt(game, loop).id), " does not declare ", cited(name), "."));
            }
        });
}

Assist placeholderAssist(const Document& document) {
    const auto check = [&document](std::string_view text) -> Verdict {
        const std::vector<std::string_view> names = placeholdersIn(text);
        if (names.empty()) return std::nullopt;
        const VariableIndex variables(document.game());
        for (const std::string_view name : names) {
            if (variables.typeOf(name)) continue;
            return mistakeAt(text, name,
                             concat("No variable is named ", cited(name), ", so this shows as written.",
                                    suggestion(name, variables.names().texts())),
                             Tone::Warning);
        }
        return std::nullopt;
    };
    return {check, [&document] { return variableNames(document.game()); }, Assist::Span::Braces};
}

Assist loopAssist(const Document& document) {
    const auto check = [&document](std::string_view id) -> Verdict {
        const Game& game = document.game();
        if (id.empty()) return game.loops.empty() ? std::nullopt : Verdict(Mistake{"Choose a loop."});
        if (std::ranges::find(game.loops, id, &Loop::id) != game.loops.end()) return std::nullopt;
        if (GroupTree(game).find(id))
            return mistakeAt(id, id, concat(cited(id), " is a group, but only a loop can run."));
        return mistakeAt(id, id, concat("There is no loop ", cited(id), ".", suggestion(id, loopIds(game))));
    };
    return {check, [&document] { return loopIds(document.game()); }};
}

Assist scriptAssist(const Document& document) {
    const auto check = [&document](std::string_view path) -> Verdict {
        if (path.empty()) return std::nullopt;
        if (document.path().isEmpty())
            return Mistake{"Save the game first: its scripts lie beside its file."};
        const Files::Presence presence = document.files()->look(path);
        if (presence == Files::Presence::Found) return std::nullopt;
        return mistakeAt(path, path,
                         presence == Files::Presence::Missing ? "There is no such file beside the game."
                                                              : "This lies outside the game's folder.");
    };
    const auto words = [&document] {
        if (document.path().isEmpty()) return WordList{};
        // A game may have been saved at the top of a huge folder.
        constexpr int mostFilesLookedAt = 2000;
        const QDir folder = QFileInfo(document.path()).dir();
        QDirIterator files(folder.path(), QDir::AllEntries | QDir::NoDotAndDotDot,
                           QDirIterator::Subdirectories);
        Texts scripts;
        for (int i = 0; i < mostFilesLookedAt && files.hasNext(); ++i) {
            if (const QString path = files.next(); path.endsWith(".lua"))
                scripts.insert(folder.relativeFilePath(path).toStdString());
        }
        return listOf(scripts);
    };
    return {check, words};
}

Assist resultAssist(const Document& document, const WhichPlace& transition) {
    const auto check = [&document, transition](std::string_view result) -> Verdict {
        if (result.empty()) return std::nullopt;
        const Texts heard = resultsHeard(document.game(), transition());
        if (heard.contains(result) || heard.contains("*")) return std::nullopt;
        return mistakeAt(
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

Assist triggerAssist(const Document& document, const std::function<TriggerKind()>& kind) {
    const auto check = [&document, kind](std::string_view text) -> Verdict {
        const bool isAction = kind() == TriggerKind::Action;
        if (!isAction && (kind() != TriggerKind::Resume || text.empty() || text == "*")) return std::nullopt;
        const Texts known = knownTexts(document.game(), kind());
        if (known.contains(text)) return std::nullopt;
        return mistakeAt(text, text,
                         concat(isAction ? "The game has no action " : "No transition gives the result ",
                                cited(text), ".", suggestion(text, known)),
                         isAction ? Tone::Error : Tone::Warning);
    };
    return {check, [&document, kind] { return listOf(knownTexts(document.game(), kind())); }};
}

}  // namespace loopgraph
