#pragma once

#include <string_view>

#include "editor/panels/form.hpp"

// What helps with typing each kind of text: the words to complete, and the mistakes to mark.

namespace loopgraph {

class Document;

struct Assist {
    /// What a word completes: the whole text, a name in an expression, or a name after `{`.
    enum class Span : std::uint8_t { Whole, Name, Braces };

    std::function<std::optional<Mistake>(std::string_view text)> check;
    std::function<std::vector<std::string>()> words;
    Span span = Span::Whole;
};

/// Gives the transition that is being edited, or the first of several.
using WhichPlace = std::function<Place()>;

Assist conditionAssist(const Document& document);
/// These two take an assignment a line.
Assist assignmentsAssist(const Document& document);
Assist firstValuesAssist(const Document& document, const WhichPlace& transition);
Assist placeholderAssist(const Document& document);
Assist loopAssist(const Document& document);
Assist scriptAssist(const Document& document);
Assist resultAssist(const Document& document, const WhichPlace& transition);
Assist triggerAssist(const Document& document, const std::function<TriggerKind()>& kind);

}  // namespace loopgraph
