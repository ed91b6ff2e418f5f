#pragma once

#include "editor/tools/chart/chart.hpp"

// An export ends in a comment with what its rules need and no picture shows: variables, actions, timing.
// It is a game file that has only the fields marked InDiagram::Export, and ids.

namespace loopgraph::chart {

Game declarationsOf(const Game& game);

/// `commentSign` starts a comment in the diagram's language.
std::string writeExportComment(const Chart& chart, std::string_view commentSign);

/// `diagram` is a part of the source's text. Throws FileError.
std::optional<Game> readExportComment(const Source& source, std::string_view diagram,
                                      std::string_view commentSign);

}  // namespace loopgraph::chart
