#pragma once

#include <QString>

namespace loopgraph {

/// What the prompt of a `command` loop shows.
struct PromptLine {
    QString text;
    int caret = 0;
    int markStart = 0;  ///< The selection, or what an input method is still composing.
    int markLength = 0;
    bool hasFocus = false;
    bool operator==(const PromptLine&) const = default;
};

}  // namespace loopgraph
