#pragma once

#include "editor/tools/chart/chart.hpp"
#include "editor/tools/chart/text_cursor.hpp"

// What Mermaid's flowcharts and state diagrams share: https://mermaid.js.org/intro/syntax-reference.html

namespace loopgraph::chart::mermaid {

/// The subgraphs or composite states that have begun and not yet ended.
class OpenGroups {
public:
    /// `none` at the top level.
    std::size_t innermost() const { return groups_.empty() ? none : groups_.back().node; }

    void refuseIfFull(const TextCursor& in, std::size_t offset) const {
        if (groups_.size() == maxNesting) refuseNesting(in.source(), offset);
    }
    void refuseIfUnclosed(const TextCursor& in, std::string_view open, std::string_view close) const {
        if (!groups_.empty()) in.failUnclosed(groups_.back().offset, open, close);
    }

    void enter(std::size_t node, std::size_t offset) { groups_.push_back({node, offset}); }
    void leave(const TextCursor& in, std::string_view whyNot) {
        if (groups_.empty()) in.fail(whyNot);
        groups_.pop_back();
    }

private:
    struct OpenMermaidGroup {
        std::size_t node;
        std::size_t offset;
    };
    std::vector<OpenMermaidGroup> groups_;
};

/// Each reads from after the diagram's first word to its end.
void readFlowchart(TextCursor in, ChartBuilder& builder);
void readStates(TextCursor in, ChartBuilder& builder);

/// The text that Mermaid would show for a label, which is given without its quotes.
std::string shownText(std::string_view label, std::size_t offset, ChartBuilder& builder);

/// Skips white space, semicolons and comments. False at the end.
bool findStatement(TextCursor& in);

/// Whether only blanks and a comment are left of the statement. It takes the blanks.
bool endsStatement(TextCursor& in);

/// Takes a keyword and the blanks after it, unless the word is used as a node's name.
bool skipKeyword(TextCursor& in, std::string_view keyword);

/// Takes `%%{ … }%%`, if that is next.
bool readDirective(TextCursor& in, ChartBuilder& builder);

/// Takes a statement about styles or settings, if one is next.
bool readSetting(TextCursor& in, ChartBuilder& builder);

/// Takes `:::name`, if that is next.
void readClass(TextCursor& in, std::size_t node, ChartBuilder& builder);

}  // namespace loopgraph::chart::mermaid
