#pragma once

#include <string_view>

#include "editor/panels/form.hpp"

// What helps with typing each kind of text: the words to complete, and the problems to mark.

namespace loopgraph {

class Document;

struct TextAssist {
    /// What a word completes: the whole text, a name in an expression, or a name after `{`.
    enum class CompletionSpan : std::uint8_t { Whole, Name, Braces };

    std::function<std::optional<FieldProblem>(std::string_view text)> check;
    std::function<std::vector<std::string>()> words;
    CompletionSpan span = CompletionSpan::Whole;
};

/// Returns the transition that is being edited, or the first of several.
using PlaceGetter = std::function<Place()>;

TextAssist conditionAssist(Document& document, const PlaceGetter& transition);
/// For a rule or a question, which may use `at(ID)`.
TextAssist queryAssist(const Document& document);
/// These two take one assignment per line.
TextAssist assignmentsAssist(Document& document, const PlaceGetter& transition);
TextAssist firstValuesAssist(Document& document, const PlaceGetter& transition);
TextAssist placeholderAssist(const Document& document);
TextAssist loopAssist(const Document& document);
TextAssist scriptAssist(const Document& document);
TextAssist resultAssist(const Document& document, const PlaceGetter& transition);
TextAssist triggerAssist(const Document& document, const std::function<TriggerKind()>& kind);

}  // namespace loopgraph
