#pragma once

#include <functional>
#include <vector>

#include <QString>

#include "core/model/place.hpp"

namespace loopgraph {

class PlayTest;

/// One row of the panel that shows a run.
struct Fact {
    enum class Look : std::uint8_t { Plain, Heading, Quiet };

    QString name;
    QString value;
    Look look = Look::Plain;
    QString variable;            ///< If the value can be edited, its name.
    QString signal;              ///< If the row has a button, what that raises.
    std::optional<Place> place;  ///< In the document, for a click.
    bool startsOpen = false;
    /// Asked only while the row is open, and before the run goes on.
    std::function<std::vector<Fact>()> children;
};

/// The ways out of the top loop and what keeps each from firing, then the stack from the top down.
std::vector<Fact> factsOf(const PlayTest& test);

}  // namespace loopgraph
