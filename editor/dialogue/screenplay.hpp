#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "editor/tools/edit/dialogue.hpp"

// Dialogue as text, a line of it to a paragraph: `[met] Smith <angry.png>: You again.` Any text can be read,
// and whatever is written reads back the same under the same cast. docs/stories.md has the syntax.

namespace loopgraph {

struct ScreenplayLine {
    DialogueLine line;

    // The parts as they were typed, with their brackets. They point into the paragraph, or are empty.
    std::string_view condition;
    std::string_view speaker;
    std::string_view portrait;
    std::string_view text;
    std::string_view unknownFields;
};

/// Nothing for a blank one.
std::optional<ScreenplayLine> parseScreenplayLine(std::string_view paragraph, const Cast& cast);
std::string writeScreenplayLine(const DialogueLine& line, const Cast& cast);

DialogueLines parseScreenplay(std::string_view text, const Cast& cast);
std::string writeScreenplay(const DialogueLines& lines, const Cast& cast);

}  // namespace loopgraph
