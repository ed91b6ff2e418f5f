#pragma once

#include "editor/tools/chart/chart.hpp"

// An export ends in a comment with what its rules rest on and no picture shows: variables, actions, timing.
// That is a game file without its graph.

namespace loopgraph::chart {

Game appendixOf(const Game& game);

/// `comment` is the sign that starts one.
std::string writeAppendix(const Chart& chart, std::string_view comment);

/// `diagram` is a part of the source's text. Throws FileError.
std::optional<Game> readAppendix(const Source& source, std::string_view diagram, std::string_view comment);

/// Gives a loop or a group what the appendix has for it.
void restore(Loop& loop, const Loop& kept);
void restore(Group& group, const Group& kept);

}  // namespace loopgraph::chart
