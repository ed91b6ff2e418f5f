#pragma once

#include "editor/tools/chart/chart.hpp"
#include "editor/tools/chart/convert.hpp"

namespace loopgraph::chart {

/// `source` is what the chart was read from. Throws FileError.
Imported gameOf(Chart chart, const Source& source);

}  // namespace loopgraph::chart
