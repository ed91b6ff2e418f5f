#pragma once

#include <functional>
#include <vector>

#include <QString>

#include "core/model/place.hpp"

namespace loopgraph {

class PlayTest;

/// One row of the panel that shows a run.
struct RunRow {
    enum class Style : std::uint8_t { Plain, Heading, Quiet };

    QString name;
    QString value;
    Style style = Style::Plain;
    QString variable;            ///< If the value can be edited, its name.
    QString signal;              ///< If the row has a button, what that raises.
    std::optional<Place> place;  ///< In the document, for a click.
    bool startsOpen = false;
    /// Asked only while the row is open, and before the run goes on.
    std::function<std::vector<RunRow>()> children;
};

/// The top loop's transitions and what keeps each from firing, then the stack from the top down.
std::vector<RunRow> rowsOf(const PlayTest& test);

}  // namespace loopgraph
